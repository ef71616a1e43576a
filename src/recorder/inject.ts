// The script that `drawback capture` runs in every frame of a page, before the page's own.
import { sharedRecorder } from './recorder.ts';
import { createRemote } from './remote.ts';

Object.defineProperty(globalThis, Symbol.for('drawback.remote'), {
  value: createRemote(sharedRecorder()),
  configurable: true,
});
