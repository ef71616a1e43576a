import type { Threads } from '../replay/software/threads.ts';
import type { HelperStart } from './helper-start.ts';

const MOST_THREADS = 16;

/**
 * Threads for one GPU; undefined, for one thread, where the page may not share memory between workers. They are loaded
 * beforehand because a worker's own workers load only while it is idle, and a replay leaves it no time for that.
 */
export async function browserThreads(): Promise<Threads | undefined> {
  const total = Math.min(navigator.hardwareConcurrency, MOST_THREADS);
  if (!crossOriginIsolated || total < 2) return undefined;
  const workers = await Promise.all(Array.from({ length: total - 1 }, loadHelper));
  return {
    helpers: workers.length,
    start(memory, index) {
      workers[index].postMessage({ memory, index } satisfies HelperStart);
      return { stop: () => workers[index].terminate() };
    },
  };
}

function loadHelper(): Promise<Worker> {
  const worker = new Worker(new URL('./browser-helper.ts', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) => {
    worker.addEventListener('message', () => resolve(worker));
    worker.addEventListener('error', () => reject(new Error('A replay thread did not start. Reload the page.')));
  });
}
