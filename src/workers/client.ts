import { proxy, wrap } from 'comlink';
import type { Session } from '../api/session.ts';
import type { CaptureSource } from './read-source.ts';
import type { OpenProgress, Question, SessionWorker } from './session-worker.ts';

export type { CaptureSource, OpenProgress, Question };
export type RequestOf<Name extends Question> = Parameters<Session[Name]>[0];
export type AnswerTo<Name extends Question> = Awaited<ReturnType<Session[Name]>>;

/** A `Session` that lives in a worker. */
export interface SessionClient {
  readonly threads: number;
  ask<Name extends Question>(question: Name, request: RequestOf<Name>): Promise<AnswerTo<Name>>;
  close(): void;
}

/** Opens a capture in a worker of its own. Whatever goes wrong, no other capture is disturbed. */
export async function openInWorker(
  source: CaptureSource,
  onProgress: (progress: OpenProgress) => void,
  signal: AbortSignal,
): Promise<SessionClient> {
  const worker = new Worker(new URL('./session-worker.ts', import.meta.url), { type: 'module' });
  const remote = wrap<SessionWorker>(worker);
  const interrupted = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.addEventListener('error', ({ message }) => reject(new Error(message || 'The replay worker did not start.')));
  });
  try {
    return {
      threads: await Promise.race([remote.open(source, proxy(onProgress)), interrupted]),
      ask: (question, request) => remote.ask(question, request) as Promise<AnswerTo<typeof question>>,
      close: () => worker.terminate(),
    };
  } catch (error) {
    worker.terminate();
    throw error;
  }
}
