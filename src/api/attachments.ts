import type { Aspect } from '../formats/pixel-formats.ts';
import type { DrawContext, Frame } from '../frame/frame.ts';
import type { Surface } from '../frame/resources.ts';
import { RequestError } from './errors.ts';

export interface Attachment {
  /** `Colour`, or `Colour 0`, `Colour 1` and so on where there are several; `Depth`; `Stencil`. */
  readonly name: string;
  readonly aspect: Aspect;
  readonly surface: Surface;
}

/** The images that a draw context works on, colour first. */
export function attachmentsOf({ operation, state: { targets } }: DrawContext): Attachment[] {
  if (operation.kind === 'copyImage') {
    const written = (aspect: Aspect) =>
      operation.parts.filter((part) => part.aspect === aspect).map((part) => part.destination);
    return named(written('color'), written('depth')[0], written('stencil')[0]);
  }
  if (operation.kind === 'readImage' || operation.kind === 'copyImageToBuffer') return named([operation.source]);
  if (operation.kind === 'present') {
    // A canvas's depth and stencil are at hand only if it is still the target.
    const own = targets?.colors[0]?.image.storage.owner === operation.image.storage.owner ? targets : undefined;
    return named([{ image: operation.image, layer: 0 }], own?.depth, own?.stencil);
  }
  return targets ? named(targets.colors, targets.depth, targets.stencil) : [];
}

/** Those of a context or, if it has none, of the nearest one before it. */
export function attachmentsAt(frame: Frame, draw: number): Attachment[] {
  for (let i = draw; i >= 0; i--) {
    const attachments = attachmentsOf(frame.draws[i]);
    if (attachments.length > 0) return attachments;
  }
  throw new RequestError(`There is no picture at draw ${draw}: nothing up to it has a render target.`);
}

/** What the frame presents last or, if it presents nothing, the target that it ends on. */
export function finalAttachment(frame: Frame): Attachment {
  const presented = frame.draws.findLastIndex(({ operation }) => operation.kind === 'present');
  return attachmentsAt(frame, presented < 0 ? frame.draws.length - 1 : presented)[0];
}

function named(colors: readonly (Surface | undefined)[], depth?: Surface, stencil?: Surface): Attachment[] {
  const several = colors.filter(Boolean).length > 1;
  const attachments = colors.flatMap((surface, location): Attachment[] =>
    surface ? [{ name: several ? `Colour ${location}` : 'Colour', aspect: 'color', surface }] : [],
  );
  if (depth) attachments.push({ name: 'Depth', aspect: 'depth', surface: depth });
  if (stencil) attachments.push({ name: 'Stencil', aspect: 'stencil', surface: stencil });
  return attachments;
}
