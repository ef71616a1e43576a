import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { openSession, type Session } from '../api/session.ts';
import { nodeThreads } from '../workers/node-threads.ts';
import { fileError } from './file-errors.ts';

export interface OpenOptions {
  /** Threads to replay on, the caller's among them. Left out: one a core, up to 16. */
  readonly threads?: number;
}

export const defaultThreads = Math.min(availableParallelism(), 16);
export const mostThreads = 64;

/** Opens a capture from its path or its bytes. Call `dispose` on the result to stop its threads. */
export async function openCapture(source: string | Uint8Array, options: OpenOptions = {}): Promise<Session> {
  const { threads = defaultThreads } = options;
  if (!Number.isInteger(threads) || threads < 1 || threads > mostThreads) {
    throw new RangeError(`threads must be a whole number from 1 to ${mostThreads}.`);
  }
  const bytes = typeof source === 'string' ? await read(source) : source;
  return openSession(bytes, { threads: threads > 1 ? nodeThreads(threads) : undefined });
}

async function read(path: string): Promise<Uint8Array> {
  try {
    const { buffer, byteOffset, byteLength } = await readFile(path);
    // A plain view, because a Buffer's `slice` does not copy.
    return new Uint8Array(buffer, byteOffset, byteLength);
  } catch (error) {
    throw fileError('read', path, error);
  }
}
