import { runHelperThread } from '../replay/software/helper-thread.ts';
import type { HelperStart } from './helper-start.ts';

addEventListener('message', ({ data }: MessageEvent<HelperStart>) => runHelperThread(data.memory, data.index), {
  once: true,
});
postMessage('loaded');
