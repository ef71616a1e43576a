import { strToU8, zipSync, type Zippable } from 'fflate';
import { encodeCalls } from './call-stream.ts';
import { archiveSeal, crc32, SEAL_LENGTH } from './checksum.ts';
import { manifestToJson } from './manifest.ts';
import type { CaptureFile } from './read.ts';

export function writeCaptureFile({ manifest, calls }: CaptureFile): Uint8Array<ArrayBuffer> {
  const blobs = new BlobStore();
  const entries: Zippable = {
    'manifest.json': strToU8(manifestToJson(manifest)),
    'calls.bin': encodeCalls(calls, (data) => blobs.add(data)),
  };
  blobs.all.forEach((data, index) => (entries[`blobs/${index}`] = data));
  // The page waits while this runs, and higher levels gain little on textures.
  return sealed(zipSync(entries, { level: 2 }));
}

/** Keeps each content once. */
class BlobStore {
  readonly all: Uint8Array[] = [];
  private readonly byChecksum = new Map<number, number[]>();

  add(data: Uint8Array): number {
    const checksum = crc32(data);
    const candidates = this.byChecksum.get(checksum) ?? [];
    const known = candidates.find((index) => equal(this.all[index], data));
    if (known !== undefined) return known;
    this.byChecksum.set(checksum, [...candidates, this.all.length]);
    return this.all.push(data) - 1;
  }
}

function equal(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function sealed(archive: Uint8Array): Uint8Array<ArrayBuffer> {
  const file = new Uint8Array(archive.length + SEAL_LENGTH);
  file.set(archive);
  // An archive ends with the length of its comment.
  file[archive.length - 2] = SEAL_LENGTH;
  file.set(strToU8(archiveSeal(file.subarray(0, archive.length))), archive.length);
  return file;
}
