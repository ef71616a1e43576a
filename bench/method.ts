/** Every renderer draws a frame this many times untimed, so that compiling and uploading are not in its figure. */
export const WARM_UPS = 2;
export const RUNS = 5;

/** The median of the runs that follow the warm-ups. */
export function typicalMs(timings: readonly number[]): number {
  return timings.slice(WARM_UPS).toSorted((a, b) => a - b)[RUNS >> 1];
}
