import type { DrawCounters } from '../../replay/replay.ts';

/** Each draw's bar, from 0 to 1. It goes by the cube root, so that one full-screen draw does not flatten the rest. */
export function barLengths(counters: readonly DrawCounters[]): number[] {
  const most = counters.reduce((largest, { fragmentsShaded }) => Math.max(largest, fragmentsShaded), 1);
  return counters.map(({ fragmentsShaded }) => Math.cbrt(fragmentsShaded / most));
}
