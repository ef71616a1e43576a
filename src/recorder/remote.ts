import { ticks } from './idle/ticks.ts';
import type { PageActivity, Recorder } from './recorder.ts';

/** What `drawback capture` calls in the page, at `globalThis[Symbol.for('drawback.remote')]`. */
export interface Remote {
  /** Starts a capture: at once, or as soon as `when` is true. */
  start(plan: { frames?: number; when?: () => unknown; until?: () => unknown }): void;
  stop(): void;
  status(): RemoteStatus;
  /** Part of the finished file, in base 64. */
  read(start: number, end: number): Promise<string>;
}

export interface RemoteStatus extends PageActivity {
  readonly phase: 'idle' | 'waiting' | 'recording' | 'done' | 'failed';
  /** Draws and clears since recording started. */
  readonly recordedDraws: number;
  readonly byteLength: number;
  /** Why it failed, or else what `when` or `until` threw when last asked. */
  readonly error: string | undefined;
}

export function createRemote(recorder: Recorder): Remote {
  let phase: RemoteStatus['phase'] = 'idle';
  let file = new Uint8Array();
  let error: string | undefined;
  let drawsBefore = Infinity;
  let poll: (() => void) | undefined;
  const { setInterval, clearInterval } = globalThis;

  /** A condition often names things that the page has yet to define. */
  function holds(condition: () => unknown): boolean {
    try {
      const result = Boolean(condition());
      error = undefined;
      return result;
    } catch (thrown) {
      error = String(thrown);
      return false;
    }
  }

  async function record(frames: number | undefined, until: (() => unknown) | undefined): Promise<void> {
    phase = 'recording';
    drawsBefore = recorder.activity().draws;
    // The page may make `until` true after its last frame.
    poll = until && (() => recorder.activity().recordedFrames > 0 && holds(until) && recorder.stop());
    try {
      file = await recorder.capture({ frames, until: until && (() => holds(until)) });
      phase = 'done';
    } catch (thrown) {
      error = thrown instanceof Error ? thrown.message : String(thrown);
      phase = 'failed';
    }
    poll = undefined;
  }

  return {
    start({ frames, when, until }) {
      if (!when || holds(when)) return void record(frames, until);
      phase = 'waiting';
      const timer = setInterval(check);
      ticks.onEnd = check;
      function check(): void {
        if (phase !== 'waiting' || !when || !holds(when)) return;
        clearInterval(timer);
        void record(frames, until);
      }
    },
    stop: () => recorder.stop(),
    status() {
      poll?.();
      const activity = recorder.activity();
      return {
        ...activity,
        phase,
        recordedDraws: Math.max(0, activity.draws - drawsBefore),
        byteLength: file.length,
        error,
      };
    },
    read: (start, end) =>
      new Promise((resolve, reject) => {
        const reader = new FileReader();
        reader.addEventListener('load', () => resolve(String(reader.result).split(',')[1]));
        reader.addEventListener('error', () => reject(reader.error));
        reader.readAsDataURL(new Blob([file.subarray(start, end)]));
      }),
  };
}
