import { workerData } from 'node:worker_threads';
import { runHelperThread } from '../replay/software/helper-thread.ts';
import type { HelperStart } from './helper-start.ts';

const { memory, index } = workerData as HelperStart;
runHelperThread(memory, index);
