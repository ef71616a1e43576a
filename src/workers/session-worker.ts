import { expose, transfer } from 'comlink';
import { openSession, type Session } from '../api/session.ts';
import { browserThreads } from './browser-threads.ts';
import { readSource, type CaptureSource } from './read-source.ts';

export interface OpenProgress {
  readonly stage: 'download' | 'decode';
  readonly fraction: number;
}

export type Question = Exclude<keyof Session, 'dispose'>;

let session: Session;

/** One worker owns one capture, so that ending the worker cancels opening it and frees all of it. */
const sessionWorker = {
  /** Answers with the number of threads that will replay it. */
  async open(source: CaptureSource, onProgress: (progress: OpenProgress) => void): Promise<number> {
    const reading = readSource(source, (fraction) => onProgress({ stage: 'download', fraction }));
    const [bytes, threads] = await Promise.all([reading, browserThreads()]);
    onProgress({ stage: 'decode', fraction: 0 });
    session = openSession(bytes, { threads, onProgress: (fraction) => onProgress({ stage: 'decode', fraction }) });
    return 1 + (threads?.helpers ?? 0);
  },

  async ask(question: Question, request: unknown): Promise<unknown> {
    const answer: unknown = await Reflect.apply(session[question], session, [request]);
    return transfer(answer, buffersOf(answer));
  },
};

export type SessionWorker = typeof sessionWorker;

/** The images in an answer, which are moved to the page instead of copied. Lists hold none. */
function buffersOf(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return value.buffer instanceof ArrayBuffer ? [value.buffer] : [];
  return value && typeof value === 'object' && !Array.isArray(value) ? Object.values(value).flatMap(buffersOf) : [];
}

expose(sessionWorker);
