import { ticks } from './idle/ticks.ts';
import type { PageActivity, Recorder } from './recorder.ts';
import { sleep } from './sleep.ts';

/** What `drawback capture` calls in the page, at `globalThis[Symbol.for('drawback.remote')]`. */
export interface Remote {
  /** Starts a capture: at once, or as soon as `when` is true. */
  start(plan: { frames?: number; when?: () => unknown; until?: () => unknown }): void;
  /** Waits for `when` no longer. */
  begin(): void;
  stop(): void;
  status(): RemoteStatus;
  /** Part of the finished file, in base 64. */
  read(start: number, end: number): Promise<string>;
}

export interface RemoteStatus extends PageActivity {
  readonly phase: 'idle' | 'waiting' | 'recording' | 'saving' | 'done' | 'failed';
  /** Draws, clears and readbacks since recording started. */
  readonly recordedDraws: number;
  readonly byteLength: number;
  /** `until` is true here, though the frames may be drawn elsewhere. */
  readonly isAtEnd: boolean;
  /** Why it failed, or else what `when` or `until` threw when last asked. */
  readonly error: string | undefined;
}

const CHECK_MS = 4;

export function createRemote(recorder: Recorder): Remote {
  let phase: RemoteStatus['phase'] = 'idle';
  let file = new Uint8Array();
  let error: string | undefined;
  let drawsBefore = Infinity;
  let end: (() => unknown) | undefined;
  let begin: (() => void) | undefined;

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
    end = until;
    try {
      file = await recorder.capture({ frames, until: until && (() => holds(until)) });
      phase = 'done';
    } catch (thrown) {
      error = thrown instanceof Error ? thrown.message : String(thrown);
      phase = 'failed';
    }
    end = undefined;
  }

  return {
    start({ frames, when, until }) {
      if (!when || holds(when)) return void record(frames, until);
      phase = 'waiting';
      const check = () => begin && holds(when) && begin();
      const keepChecking = (): unknown => begin && sleep(CHECK_MS).then(check).then(keepChecking);
      ticks.onEnd = check;
      begin = () => {
        begin = undefined;
        void record(frames, until);
      };
      keepChecking();
    },
    begin: () => begin?.(),
    stop: () => recorder.stop(),
    status() {
      const isAtEnd = end !== undefined && holds(end);
      // The page may make `until` true after its last frame.
      if (isAtEnd && recorder.activity().draws > drawsBefore) recorder.stop();
      const activity = recorder.activity();
      return {
        ...activity,
        phase: phase === 'recording' && !activity.isRecording ? 'saving' : phase,
        isAtEnd,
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
