import { proxy, wrap, type Remote } from 'comlink';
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
  /** Settles if the worker or one of its helpers crashes. Every question fails with this error from then on. */
  readonly crashed: Promise<Error>;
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
    return clientOf(worker, remote, await Promise.race([remote.open(source, proxy(onProgress)), interrupted]));
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

function clientOf(worker: Worker, remote: Remote<SessionWorker>, threads: number): SessionClient {
  // Racing each question against `crashed` would keep every answer alive as long as the capture.
  const unanswered = new Set<(error: Error) => void>();
  let crash: Error | undefined;
  const crashed = new Promise<Error>((resolve) => {
    worker.addEventListener('error', ({ message }) => {
      worker.terminate();
      crash ??= new Error(`The replay worker crashed (${message}). Open the capture again.`);
      for (const reject of unanswered) reject(crash);
      resolve(crash);
    });
  });
  return {
    threads,
    crashed,
    ask: (question, request) =>
      new Promise((resolve, reject) => {
        if (crash) return reject(crash);
        unanswered.add(reject);
        const answer = remote.ask(question, request) as Promise<AnswerTo<typeof question>>;
        void answer.then(resolve, reject).finally(() => unanswered.delete(reject));
      }),
    close: () => worker.terminate(),
  };
}
