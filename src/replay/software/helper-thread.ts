import { JobRunner } from './jobs/job-runner.ts';
import { Views } from './memory/views.ts';

/** Takes jobs until the GPU is disposed. Everything that it needs, code included, is in the memory. */
export function runHelperThread(memory: WebAssembly.Memory, index: number): void {
  const runner = new JobRunner(new Views(memory), index + 1);
  while (runner.board.waitForJobs()) runner.takeJobs();
}
