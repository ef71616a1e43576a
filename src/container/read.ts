import { strFromU8 } from 'fflate';
import { decodeCalls } from './call-stream.ts';
import type { Bytes, Call } from './calls.ts';
import { CaptureError, corrupt } from './capture-error.ts';
import { manifestFromJson, type Manifest } from './manifest.ts';
import { readZip } from './zip-reader.ts';

export interface CaptureFile {
  readonly manifest: Manifest;
  readonly calls: readonly Call[];
}

/** Throws a `CaptureError` for a bad file. Equal blobs are the same `Bytes` object. */
export function readCaptureFile(file: Uint8Array): CaptureFile {
  const entries = readZip(file);
  const folder = folderOfManifest([...entries.keys()]);
  const manifest = manifestFromJson(strFromU8(entry('manifest.json').read()));

  function entry(name: string): Bytes {
    const found = entries.get(folder + name);
    if (!found) throw corrupt(`${name} is missing`);
    return found;
  }

  const calls = decodeCalls(entry('calls.bin').read(), (index) => entry(`blobs/${index}`));
  if (calls.some((call) => call.context >= manifest.contexts.length)) throw corrupt('a call has no context');
  return { manifest, calls };
}

/** Someone who unzips a capture and zips it again often takes its folder along. */
function folderOfManifest(names: readonly string[]): string {
  if (names.includes('manifest.json')) return '';
  const [folder] = names.flatMap((name) => /^.*\/(?=manifest\.json$)/.exec(name) ?? []);
  if (folder !== undefined) return folder;
  const inner = names.find((name) => name.endsWith('.drawback'));
  throw new CaptureError(
    'other-kind',
    inner === undefined
      ? 'This is not a Drawback capture: it is a ZIP archive with no manifest.json.'
      : `This is a ZIP archive with ${inner} inside it. Unzip it, and open that file.`,
  );
}
