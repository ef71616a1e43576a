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

export function encodePng({ width, height, rgba }: Picture): Uint8Array {
  return encode({ width, height, data: rgba, channels: 4, depth: 8 });
}

export function readAttachment(replay: Replay, { surface, aspect }: Attachment): Pixels {
  return replay.readSurface(surface, aspect);
}

/** The target of a draw or, with none given, the frame's final picture. The replay must be there. */
export function readPicture(replay: Replay, frame: Frame, draw: number | undefined): Picture {
  const attachment = draw === undefined ? finalAttachment(frame) : attachmentsAt(frame, draw)[0];
  const pixels = readAttachment(replay, attachment);
  const { width, height, rgba } = showPixels(pixels, { channels: 'rgba' }, attachment.surface.image.format);
  return { width, height, rgba };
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
  return { before: show(before), after: show(after), difference: { width, height, rgba } };
}
