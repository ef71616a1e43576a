import { deflateSync, strToU8, Zip, type ZipInputFile } from 'fflate';
import { joined } from './byte-stream.ts';
import { encodeCalls } from './call-stream.ts';
import { archiveSeal, SEAL_LENGTH } from './checksum.ts';
import { manifestToJson } from './manifest.ts';
import type { CaptureFile } from './read.ts';
import { crc32 } from './zlib.ts';

export interface Entry {
  readonly name: string;
  readonly data: Uint8Array;
  readonly checksum: number;
  /** Raw deflate. An entry without it is stored as it is. */
  readonly deflated?: Uint8Array;
}

const DEFLATED = 8;
const STORED = 0;
/** ZIP's offsets have 32 bits. */
const LARGEST_FILE = 2 ** 32 - 1;

/** In one go. The recorder deflates the entries itself, between `entriesOf` and `archiveOf`, so as not to block. */
export function writeCaptureFile(file: CaptureFile): Uint8Array<ArrayBuffer> {
  return archiveOf(entriesOf(file).map((entry) => ({ ...entry, deflated: deflateSync(entry.data, { level: 2 }) })));
}

export function entriesOf({ manifest, calls }: CaptureFile): Entry[] {
  const blobs = new BlobStore();
  const entry = (name: string, data: Uint8Array) => ({ name, data, checksum: crc32(data) });
  const stream = encodeCalls(calls, (data) => blobs.add(data));
  return [entry('manifest.json', strToU8(manifestToJson(manifest))), entry('calls.bin', stream), ...blobs.all];
}

/** Keeps each content once. */
class BlobStore {
  readonly all: Entry[] = [];
  private readonly byChecksum = new Map<number, number[]>();

  add(data: Uint8Array): number {
    const checksum = crc32(data);
    const candidates = this.byChecksum.get(checksum) ?? [];
    const known = candidates.find((index) => equal(this.all[index].data, data));
    if (known !== undefined) return known;
    this.byChecksum.set(checksum, [...candidates, this.all.length]);
    return this.all.push({ name: `blobs/${this.all.length}`, data, checksum }) - 1;
  }
}

function equal(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function archiveOf(entries: readonly Entry[]): Uint8Array<ArrayBuffer> {
  const parts: Uint8Array[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part);
  });
  for (const { name, data, checksum, deflated } of entries) {
    const compression = deflated ? DEFLATED : STORED;
    const input: ZipInputFile = { filename: name, size: data.length, crc: checksum, compression };
    zip.add(input);
    input.ondata?.(null, (deflated ?? data) as Uint8Array<ArrayBuffer>, true);
  }
  zip.end();
  return sealed(parts);
}

function sealed(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  if (length + SEAL_LENGTH > LARGEST_FILE) throw new RangeError('The capture would be over 4 GB. Record fewer frames.');
  const file = joined([...parts, new Uint8Array(SEAL_LENGTH)]);
  // An archive ends with the length of its comment.
  file[length - 2] = SEAL_LENGTH;
  file.set(strToU8(archiveSeal(file.subarray(0, length))), length);
  return file;
}
