import { randomUUID } from 'node:crypto';
import { access, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileError } from './file-errors.ts';

const statIfThere = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

/** Fails before any long work if `output` cannot be written, or is `input` under any of its names. */
export async function checkOutputPath(output: string, input?: string): Promise<void> {
  if (output === '') throw new Error('The name of the output file is empty.');
  const existing = await statIfThere(output);
  if (existing?.isDirectory()) throw new Error(`Cannot write ${output}: it is a folder.`);
  const source = input === undefined ? undefined : await statIfThere(input);
  if (existing && existing.dev === source?.dev && existing.ino === source.ino) {
    throw new Error(`Will not write ${output}: it is the input file.`);
  }
  await access(existing ? output : dirname(output), constants.W_OK).catch((error: unknown) => {
    throw fileError('write', output, error);
  });
}

/** Writes beside the file and then renames, so that a failure leaves what was there before. */
export async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  try {
    const existing = await statIfThere(path);
    // Renaming over a pipe or a device would replace it.
    if (existing && !existing.isFile()) return await writeFile(path, bytes);
    await replaceFile(existing ? await realpath(path) : path, bytes, existing && Number(existing.mode));
  } catch (error) {
    throw fileError('write', path, error);
  }
}

async function replaceFile(path: string, bytes: Uint8Array, mode: number | undefined): Promise<void> {
  const partial = join(dirname(path), `.drawback-${randomUUID()}.partial`);
  try {
    await writeFile(partial, bytes, { mode, flush: true });
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
