import CRC32 from 'crc-32';
import { inflateSync } from 'fflate';

/** Node's own is three to six times as quick. A browser's can only be awaited, and blobs are read in mid-replay. */
const native = globalThis.process?.getBuiltinModule?.('node:zlib');

export function crc32(bytes: Uint8Array): number {
  return native ? native.crc32(bytes) : CRC32.buf(bytes) >>> 0;
}

/** Of raw deflate. Gives at most `byteLength` bytes, in a buffer of their own. */
export function inflate(packed: Uint8Array, byteLength: number): Uint8Array {
  if (!native || byteLength < Buffer.poolSize) return inflateSync(packed, { out: new Uint8Array(byteLength) });
  // With one chunk that is just large enough, nothing is copied.
  const { buffer, byteOffset, length } = native.inflateRawSync(packed, {
    chunkSize: byteLength,
    maxOutputLength: byteLength,
  });
  return new Uint8Array(buffer, byteOffset, length);
}
