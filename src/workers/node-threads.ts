import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { Threads } from '../replay/software/threads.ts';
import type { HelperStart } from './helper-start.ts';

/** `total` counts the calling thread. */
export function nodeThreads(total: number): Threads {
  return {
    helpers: total - 1,
    start(memory, index) {
      const worker = startHelper({ memory, index });
      // A helper reports a failed job itself. One that cannot start leaves its share to the other threads.
      worker.on('error', ({ message }) => process.emitWarning(`A replay thread stopped: ${message}`));
      worker.unref();
      return { stop: () => void worker.terminate() };
    },
  };
}

function startHelper(workerData: HelperStart): Worker {
  const here = import.meta.url;
  if (!here.endsWith('.ts')) return new Worker(new URL('node-helper.js', here), { workerData, execArgv: [] });
  // Running from source. A worker inherits no TypeScript loader, so it registers its own.
  const entry = JSON.stringify(fileURLToPath(new URL('node-helper.ts', here)));
  const load = `require('node:module').createRequire(${entry})('tsx/cjs/api').require(${entry}, ${entry})`;
  return new Worker(load, { eval: true, workerData, execArgv: [] });
}
