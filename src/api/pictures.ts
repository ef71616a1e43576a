import { convertPixels } from '../formats/pixel-codec.ts';
import { encode } from 'fast-png';
import { paintDifference, type Verdicts } from '../analysis/compare-pixels.ts';
import type { Pixels } from '../formats/pixel-formats.ts';
import type { Frame } from '../frame/frame.ts';
import type { Replay } from '../replay/replay.ts';
import { attachmentsAt, finalAttachment, type Attachment } from './attachments.ts';
import { showPixels, type Display, type Image, type Picture } from './display.ts';

export type { Picture };

export interface TargetImage extends Image {
  /** The texture, renderbuffer or canvas that is drawn to. */
  readonly resource: string;
  readonly samples: number;
  /** The attachment shown, and all that there are at this draw. */
  readonly attachment: string;
  readonly attachments: readonly string[];
}

export interface TargetRequest {
  /** Such as `Colour`, `Colour 1`, `Depth` or `Stencil`. The first, if left out or not there at this draw. */
  readonly attachment?: string;
  readonly display?: Display;
}

/** Two images of one size, and where they differ. */
export interface ImagePair {
  readonly before: Image;
  readonly after: Image;
  readonly difference: Picture;
}

export function encodePng({ width, height, rgba, premultiplied }: Picture): Uint8Array {
  return encode({ width, height, data: premultiplied ? withStraightAlpha(rgba) : rgba, channels: 4, depth: 8 });
}

/** Colour above its alpha, as in a glow, adds to the page. PNG cannot say that, so alpha is raised to carry it. */
function withStraightAlpha(rgba: Uint8Array): Uint8ClampedArray {
  const straight = new Uint8ClampedArray(rgba);
  for (let i = 0; i < rgba.length; i += 4) {
    const alpha = (straight[i + 3] = Math.max(rgba[i], rgba[i + 1], rgba[i + 2], rgba[i + 3]));
    if (alpha > 0 && alpha < 255) for (let at = i; at < i + 3; at++) straight[at] = (255 * rgba[at]) / alpha;
  }
  return straight;
}

export function readAttachment(replay: Replay, { surface, aspect }: Attachment): Pixels {
  return replay.readSurface(surface, aspect);
}

/** The target of a draw or, with none given, the frame's final picture. The replay must be there. */
export function readPicture(replay: Replay, frame: Frame, draw: number | undefined): Picture {
  const attachment = draw === undefined ? finalAttachment(frame) : attachmentsAt(frame, draw)[0];
  return pictureOf(readAttachment(replay, attachment), attachment, frame);
}

/** A canvas is given as the page shows it, with no sRGB curve even if it holds floats. */
export function pictureOf(pixels: Pixels, { surface: { image }, aspect }: Attachment, frame: Frame): Picture {
  const present = frame.draws
    .flatMap(({ operation }) => (operation.kind === 'present' ? [operation] : []))
    .find((each) => aspect === 'color' && each.image.storage.owner === image.storage.owner);
  const { width, height, rgba } = showPixels(
    pixels,
    { channels: 'rgba', gamma: present ? false : undefined },
    image.format,
  );
  return { width, height, rgba, premultiplied: present?.premultiplied ?? false };
}

export function readTarget(replay: Replay, frame: Frame, draw: number, request: TargetRequest): TargetImage {
  const attachments = attachmentsAt(frame, draw);
  const attachment = attachments.find(({ name }) => name === request.attachment) ?? attachments[0];
  const { format, samples, storage } = attachment.surface.image;
  return {
    ...showPixels(readAttachment(replay, attachment), request.display, format),
    resource: storage.owner.name,
    samples,
    attachment: attachment.name,
    attachments: attachments.map(({ name }) => name),
  };
}

export function showPair(before: Pixels, after: Pixels, verdicts: Verdicts): ImagePair {
  const show = (pixels: Pixels) => showPixels({ ...pixels, bytes: new Uint8Array(pixels.bytes) });
  const { width, height, rgba } = showPixels(paintDifference(before, verdicts));
  return {
    before: show(before),
    after: show(convertPixels(after, before.format)),
    difference: { width, height, rgba },
  };
}
