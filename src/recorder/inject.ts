// The script that `drawback capture` runs in every frame and worker of a page, before their own.
import { sharedRecorder } from './recorder.ts';
import { createRemote } from './remote.ts';
import { saving } from './save.ts';

saving.givesWay = false;
Object.defineProperty(globalThis, Symbol.for('drawback.remote'), {
  value: createRemote(sharedRecorder()),
  configurable: true,
});
