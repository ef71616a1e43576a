/** A run of bytes. In a file it is inflated on every `read`, so keep the result if you need it again. */
export interface Bytes {
  readonly kind: 'bytes';
  readonly byteLength: number;
  read(): Uint8Array;
}

/**
 * Pixels as the GPU holds them: tightly packed, from y = 0, layer after layer, and subject to no pack or unpack state.
 * `format` and `type` are GL enums, as in an upload.
 */
export interface Image {
  readonly kind: 'image';
  readonly format: number;
  readonly type: number;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly bytes: Bytes;
}

export type NumberArray = Float32Array | Int32Array | Uint32Array;

/** Objects and uniform locations are numbers from 1, unique in a file, and `null` for none. */
export type Value = null | boolean | number | string | NumberArray | Bytes | Image | readonly Value[];

export interface Call {
  /** A key of `SIGNATURES`, unless the app used an extension that the table does not know. */
  readonly name: string;
  /** In the one form that the signature gives, whichever overload the app used. */
  readonly args: readonly Value[];
  readonly result: Value;
  /** Index in the manifest's `contexts`. */
  readonly context: number;
  /** Made up by the recorder, to rebuild what existed before the capture began. */
  readonly setup: boolean;
  /** The GL error with which the browser rejected the call, or 0. A rejected call changes nothing. */
  readonly error: number;
  /** Milliseconds that the call took on the CPU. */
  readonly cpuMs?: number;
  /** The script's stack, one call site a line, innermost first. */
  readonly stack?: string;
}

export function bytesOf(data: Uint8Array): Bytes {
  return { kind: 'bytes', byteLength: data.byteLength, read: () => data };
}

export function isBytes(value: Value | undefined): value is Bytes {
  return typeof value === 'object' && value !== null && 'kind' in value && value.kind === 'bytes';
}

export function isImage(value: Value | undefined): value is Image {
  return typeof value === 'object' && value !== null && 'kind' in value && value.kind === 'image';
}
