import { crc32 } from './zlib.ts';

/** The archive's comment: a checksum of all the bytes before it, which finds damage without inflating anything. */
export function archiveSeal(archive: Uint8Array): string {
  return `crc32 ${crc32(archive).toString(16).padStart(8, '0')}`;
}

export const SEAL_LENGTH = 14;
