/** Not with `setTimeout`, which apps replace, and which a worker lacks until its own script starts. */
export function sleep(ms: number): Promise<unknown> {
  return new Promise((resolve) => AbortSignal.timeout(ms).addEventListener('abort', resolve));
}
