import { replaceMethod } from './hooks.ts';
import { activity } from './track.ts';

/** Where the page is in its `requestAnimationFrame` loop. */
export const ticks = {
  completed: 0,
  /** From a tick's first callback until its last one, and that one's microtasks, have run. */
  inside: false,
  /** A callback is waiting for the next tick. */
  requested: false,
  drawsAtStart: 0,
  onEnd: undefined as (() => void) | undefined,
};

/** Keeps a callback of the recorder's behind all of the app's. It is the last moment at which a canvas can be read. */
export function watchTicks(): void {
  const cancel = globalThis.cancelAnimationFrame?.bind(globalThis);
  let lastCallback: number | undefined;

  function startTick(): void {
    if (ticks.inside) return;
    ticks.inside = true;
    ticks.requested = false;
    ticks.drawsAtStart = activity.draws;
    // It is in the running tick's list now, where it must stay.
    lastCallback = undefined;
  }

  function endTick(): void {
    startTick();
    ticks.inside = false;
    ticks.completed++;
    ticks.onEnd?.();
  }

  replaceMethod(globalThis, 'requestAnimationFrame', (native) => {
    return function (callback) {
      if (typeof callback !== 'function') return native.call(this, callback);
      const id = native.call(this, (...args: unknown[]) => {
        startTick();
        callback(...args);
      });
      if (lastCallback !== undefined) cancel(lastCallback);
      lastCallback = native.call(this, endTick) as number;
      ticks.requested = true;
      return id;
    };
  });
}
