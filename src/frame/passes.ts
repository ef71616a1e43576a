import { channelOf } from '../formats/pixel-formats.ts';
import type { DrawContext, Frame } from './frame.ts';
import { isUpload } from './operations.ts';
import { sameSurface, type Surface } from './resources.ts';
import type { Targets } from './state.ts';

/** A run of contexts whose draws and clears go to the same targets, with the transfers around them. */
export interface Pass {
  /** Unique within the frame. */
  readonly name: string;
  /** Its first and last context. The passes of a frame cover all its contexts. */
  readonly first: number;
  readonly last: number;
  /** How many of them are draws. */
  readonly draws: number;
  /** Undefined when nothing in it could be drawn. */
  readonly targets: Targets | undefined;
}

const known = new WeakMap<Frame, readonly Pass[]>();

export function passesOf(frame: Frame): readonly Pass[] {
  let passes = known.get(frame);
  if (!passes) known.set(frame, (passes = findPasses(frame.draws)));
  return passes;
}

export function sameTargets(a: Targets | undefined, b: Targets | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  const longer = a.colors.length > b.colors.length ? a.colors : b.colors;
  return (
    a.views === b.views &&
    sameSurface(a.depth, b.depth) &&
    sameSurface(a.stencil, b.stencil) &&
    longer.every((_, i) => sameSurface(a.colors[i], b.colors[i]))
  );
}

function findPasses(contexts: readonly DrawContext[]): Pass[] {
  const runs: { first: number; targets: Targets | undefined }[] = [];
  // A resolve or readback finishes the pass before it, whereas an upload prepares the one after.
  let afterPass = 0;
  contexts.forEach((context, i) => {
    if (renders(context)) {
      const { targets } = context.state;
      if (runs.length === 0) runs.push({ first: 0, targets });
      else if (!sameTargets(runs[runs.length - 1].targets, targets)) runs.push({ first: afterPass, targets });
      afterPass = i + 1;
    } else if (afterPass === i && !isUpload(context.operation)) {
      afterPass = i + 1;
    }
  });
  if (runs.length === 0 && contexts.length > 0) runs.push({ first: 0, targets: undefined });

  const uses = new Map<string, number>();
  return runs.map(({ first, targets }, i) => {
    const members = contexts.slice(first, runs[i + 1]?.first);
    const draws = members.filter(({ operation }) => operation.kind === 'draw');
    const name = commonMarker(draws.length > 0 ? draws : members.filter(renders)) ?? describeTargets(targets, draws);
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const last = first + members.length - 1;
    return { name: use === 1 ? name : `${name} (${use})`, first, last, draws: draws.length, targets };
  });
}

function renders({ operation }: DrawContext): boolean {
  return operation.kind === 'draw' || operation.kind === 'clear';
}

/** The innermost marker that is open around all of them. */
function commonMarker(contexts: readonly DrawContext[]): string | undefined {
  const first = contexts[0]?.markers ?? [];
  const parting = first.findIndex((marker, depth) => contexts.some(({ markers }) => markers[depth] !== marker));
  return first[(parting < 0 ? first.length : parting) - 1];
}

function describeTargets(targets: Targets | undefined, draws: readonly DrawContext[]): string {
  if (!targets) return draws.length > 0 ? 'Incomplete framebuffer' : 'No drawing';
  const colors = targets.colors.filter((surface): surface is Surface => surface !== undefined);
  const owners = [...colors, targets.depth].map((surface) => surface?.image.storage.owner);
  const labelled = [targets.resource, ...owners].find((resource) => resource?.labelled);
  if (labelled) return labelled.name;

  const size = `${targets.width}×${targets.height}`;
  if (owners[0]?.kind === 'canvas') return `Canvas ${size}`;
  if (colors.length === 0) return `${targets.depth ? 'Depth' : 'Stencil'} only ${size}`;
  if (colors.length > 1) return `${colors.length} colour targets ${size}`;
  const { format } = colors[0].image;
  return `${channelOf(format, 'r')?.kind.endsWith('float') ? 'Float target' : 'Offscreen'} ${size}`;
}
