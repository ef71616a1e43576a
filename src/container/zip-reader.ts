import { strFromU8 } from 'fflate';
import type { Bytes } from './calls.ts';
import { CaptureError, corrupt } from './capture-error.ts';
import { archiveSeal, SEAL_LENGTH } from './checksum.ts';
import { crc32, inflate } from './zlib.ts';

/* fflate's own unzip checks no checksums and cannot inflate an entry later, so the directory is read here. */

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_ENTRY = 0x02014b50;
const END_RECORD = 0x06054b50;
const END_RECORD_LENGTH = 22;
const LONGEST_COMMENT = 0xffff;
const STORED = 0;
/** The most that deflate can shrink anything. */
const GREATEST_RATIO = 1032;

/** The entries of a ZIP archive by name. Each is inflated and checked when read. */
export function readZip(file: Uint8Array): Map<string, Bytes> {
  const view = new DataView(file.buffer, file.byteOffset, file.byteLength);
  const end = findEndRecord(file, view);
  const entries = new Map<string, Bytes>();
  for (let at = view.getUint32(end + 16, true); at !== end;) {
    if (at + 46 > end || view.getUint32(at, true) !== DIRECTORY_ENTRY) throw corrupt('its list of contents is damaged');
    const nameEnd = at + 46 + view.getUint16(at + 28, true);
    const name = strFromU8(file.subarray(at + 46, nameEnd));
    entries.set(name, entryAt(file, view, at, name));
    at = nameEnd + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }

  const sealAt = end + END_RECORD_LENGTH;
  const comment = strFromU8(file.subarray(sealAt));
  if (comment.length === SEAL_LENGTH && comment !== archiveSeal(file.subarray(0, sealAt))) {
    // Reading names the damaged entry.
    for (const entry of entries.values()) entry.read();
    throw corrupt('it does not match its checksum');
  }
  return entries;
}

function findEndRecord(file: Uint8Array, view: DataView): number {
  const cutShort = new CaptureError(
    'cut-short',
    `The file is cut short: it ends after ${file.length} bytes. Copy or download it again.`,
  );
  if (file.length === 0) throw new CaptureError('cut-short', 'The file is empty. Copy or download it again.');
  if (file[0] === 0x1f && file[1] === 0x8b) {
    throw new CaptureError('other-kind', 'The file is compressed with gzip. Unpack it, and open the capture inside.');
  }
  const magic = [0x50, 0x4b, 3, 4];
  if (!file.subarray(0, 4).every((byte, i) => byte === magic[i])) {
    throw new CaptureError('other-kind', 'This is not a Drawback capture: it is a file of another kind.');
  }
  const last = file.length - END_RECORD_LENGTH;
  for (let at = last; at >= Math.max(0, last - LONGEST_COMMENT); at--) {
    if (view.getUint32(at, true) === END_RECORD && at + view.getUint16(at + 20, true) <= last) return at;
  }
  throw cutShort;
}

function entryAt(file: Uint8Array, view: DataView, at: number, name: string): Bytes {
  const method = view.getUint16(at + 10, true);
  const checksum = view.getUint32(at + 16, true);
  const packedLength = view.getUint32(at + 20, true);
  const byteLength = view.getUint32(at + 24, true);
  const header = view.getUint32(at + 42, true);

  function unpack(): Uint8Array | undefined {
    try {
      if (view.getUint32(header, true) !== LOCAL_HEADER) return undefined;
      const start = header + 30 + view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
      const packed = file.subarray(start, start + packedLength);
      if (method === STORED) return new Uint8Array(packed);
      if (byteLength > packed.length * GREATEST_RATIO) return undefined;
      return inflate(packed, byteLength);
    } catch {
      return undefined;
    }
  }

  function read(): Uint8Array {
    const data = unpack();
    if (data?.length !== byteLength || crc32(data) !== checksum) throw corrupt(`${name} does not match its checksum`);
    return data;
  }

  return { kind: 'bytes', byteLength, read };
}
