import { setTimeout as sleep } from 'node:timers/promises';

export class TimeoutError extends Error {}

/** The work is not stopped: the caller must end whatever runs it. */
export async function withDeadline<T>(work: Promise<T>, seconds: number, what: string): Promise<T> {
  const finished = new AbortController();
  const deadline = sleep(1000 * seconds, undefined, { signal: finished.signal }).then(() => {
    throw new TimeoutError(`${what} took over ${seconds} s.`);
  });
  return Promise.race([work, deadline]).finally(() => finished.abort());
}
