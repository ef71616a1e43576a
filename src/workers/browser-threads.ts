import type { Threads } from '../replay/software/threads.ts';
import type { HelperStart } from './helper-start.ts';

const MOST_THREADS = 16;

/** Undefined, for one thread, where the page may not share memory between workers. */
export function browserThreads(): Threads | undefined {
  const total = Math.min(navigator.hardwareConcurrency, MOST_THREADS);
  if (!crossOriginIsolated || total < 2) return undefined;
  return {
    helpers: total - 1,
    start(memory, index) {
      const worker = new Worker(new URL('./browser-helper.ts', import.meta.url), { type: 'module' });
      worker.postMessage({ memory, index } satisfies HelperStart);
      return { stop: () => worker.terminate() };
    },
  };
}
