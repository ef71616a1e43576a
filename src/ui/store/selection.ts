import { create } from 'zustand';

interface Selection {
  readonly contexts: number;
  /** The draw context that the user has chosen. */
  readonly draw: number;
  /**
   * The one that the worker is asked about. During a drag it waits for the last answers before it moves on, so that
   * pictures keep coming and no questions pile up.
   */
  readonly shownDraw: number;
}

/** Once the user has stayed on a draw for this long, answers about an earlier one are not worth waiting for. */
const SETTLED_MS = 60;

export const useSelection = create<Selection>(() => ({ contexts: 0, draw: 0, shownDraw: 0 }));

let unanswered = 0;
let settleTimer: ReturnType<typeof setTimeout> | undefined;

export function resetSelection(contexts: number): void {
  const draw = Math.max(0, contexts - 1);
  useSelection.setState({ contexts, draw, shownDraw: draw });
}

export function selectDraw(index: number): void {
  const { contexts, draw: before } = useSelection.getState();
  const draw = Math.max(0, Math.min(index, contexts - 1));
  if (draw === before) return;
  useSelection.setState({ draw });
  clearTimeout(settleTimer);
  if (unanswered === 0) catchUp();
  else settleTimer = setTimeout(catchUp, SETTLED_MS);
}

export function stepBy(steps: number): void {
  selectDraw(useSelection.getState().draw + steps);
}

/** Call when asking about `shownDraw`, and call the result once when the answer is in or no longer wanted. */
export function holdShownDraw(): () => void {
  unanswered++;
  return () => {
    if (--unanswered === 0) catchUp();
  };
}

function catchUp(): void {
  const { draw, shownDraw } = useSelection.getState();
  if (draw !== shownDraw) useSelection.setState({ shownDraw: draw });
}
