import { bytesOf, type Value } from '../../container/calls.ts';

/* WebGL's uploads have many overloads. These functions bring each to one form. */

/** The part of an array that an element offset and a length select. A length of 0 means all the rest. */
export function selectBytes(data: unknown, offset: unknown = 0, length: unknown = 0): Uint8Array | undefined {
  if (typeof data !== 'object' || data === null || !('byteLength' in data)) return undefined;
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data as ArrayBuffer);
  const unit = 'BYTES_PER_ELEMENT' in data ? Number(data.BYTES_PER_ELEMENT) : 1;
  const rest = new Uint8Array(data.buffer, data.byteOffset, data.byteLength).subarray(Number(offset) * unit);
  return length ? rest.subarray(0, Number(length) * unit) : rest;
}

export interface TextureUpload {
  readonly target: number;
  readonly level: number;
  /** The internal format of a `texImage`, or the offsets of a `texSubImage`. */
  readonly place: readonly number[];
  /** Width, height and, for the 3D calls, depth. */
  readonly size: readonly number[];
  readonly format: number;
  readonly type: number;
  readonly pixels: unknown;
  readonly elementOffset: unknown;
  /** The app gave no size: it is the source's. */
  readonly sizedBySource: boolean;
}

/** For `texImage2D`, `texSubImage2D` and their 3D forms. */
export function parseTextureUpload(name: string, args: readonly unknown[]): TextureUpload {
  const dimensions = name.endsWith('3D') ? 3 : 2;
  const isSub = name.includes('Sub');
  const sizeAt = 2 + (isSub ? dimensions : 1);
  const sizedBySource = args.length < 9;
  const formatAt = sizedBySource ? sizeAt : sizeAt + dimensions + (isSub ? 0 : 1);
  const pixels = args[formatAt + 2] ?? null;
  return {
    target: toInt(args[0]),
    level: toInt(args[1]),
    place: args.slice(2, sizeAt).map(toInt),
    size: sizedBySource ? sizeOfSource(pixels as object) : args.slice(sizeAt, sizeAt + dimensions).map(toInt),
    format: toInt(args[formatAt]),
    type: toInt(args[formatAt + 1]),
    pixels,
    elementOffset: args[formatAt + 3],
    sizedBySource,
  };
}

/** An image, canvas, video or the like, as opposed to an array, an offset or nothing. */
export function isImageSource(pixels: unknown): pixels is TexImageSource {
  return typeof pixels === 'object' && pixels !== null && !ArrayBuffer.isView(pixels);
}

// Sources may come from another window, where `instanceof` fails.
export function sizeOfSource(source: object): number[] {
  if ('videoWidth' in source) return sizeOfVideo(source as HTMLVideoElement);
  if ('visibleRect' in source) return sizeOfFrame(source as VideoFrame);
  const fields = source as Record<string, number>;
  // A vector image is drawn at the element's size.
  const isVector = /^data:image\/svg|\.svg([?#]|$)/i.test(addressOf(source));
  return 'naturalWidth' in source && !isVector
    ? [fields.naturalWidth, fields.naturalHeight]
    : [fields.width, fields.height];
}

/** A texture gets a frame's own pixels, which need not be square, and not the size that it is shown at. */
function sizeOfFrame({ visibleRect }: VideoFrame): number[] {
  return [visibleRect?.width ?? 0, visibleRect?.height ?? 0];
}

function sizeOfVideo(video: HTMLVideoElement): number[] {
  try {
    const frame = new VideoFrame(video);
    const size = sizeOfFrame(frame);
    frame.close();
    return size;
  } catch {
    // It has no frame yet, or is from another origin. The app must get WebGL's answer to that, not this error.
    return [video.videoWidth, video.videoHeight];
  }
}

function addressOf(source: object): string {
  return 'currentSrc' in source ? String(source.currentSrc) : '';
}

/** The address of an image or video, if it has one that would mean something to a person. */
export function urlOfSource(pixels: unknown): string | undefined {
  const address = isImageSource(pixels) ? addressOf(pixels) : '';
  return /^(https?|file):/.test(address) ? address : undefined;
}

/** The arguments of a compressed upload as the file holds them, ending in the byte length and a copy of the data. */
export function compressedUploadArguments(name: string, args: readonly unknown[]): Value[] {
  const dataAt = name.endsWith('2D') ? (name.includes('Sub') ? 7 : 6) : name.includes('Sub') ? 9 : 7;
  const leading = args.slice(0, dataAt).map(toInt);
  const data = selectBytes(args[dataAt], args[dataAt + 1], args[dataAt + 2]);
  if (data) return [...leading, data.length, bytesOf(data.slice())];
  return [...leading, toInt(args[dataAt]), Number(args[dataAt + 1])];
}

export function toInt(value: unknown): number {
  return Number(value) | 0;
}
