import type { Signature } from '../../container/signatures.ts';
import type { TrackedContext } from './context.ts';
import type { Tracker } from './track.ts';

export interface AppCall {
  /** Undefined for a context that was made before the recorder loaded. */
  readonly context: TrackedContext | undefined;
  readonly signature: Signature;
  readonly args: readonly unknown[];
  /** To be run unless the browser rejects the call. */
  readonly track: Tracker | undefined;
  perform(): unknown;
}

export interface Listener {
  /** Performs the call and returns its result. */
  onCall(call: AppCall): unknown;
  /** The canvas's picture is about to be taken away. */
  onTransfer(context: TrackedContext): void;
}

export const hooks: { listener: Listener | undefined } = { listener: undefined };
