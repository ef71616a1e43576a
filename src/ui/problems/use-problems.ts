import { useMemo } from 'react';
import { useCapture } from '../store/capture.ts';

export interface Problem {
  readonly kind: 'Replay' | 'Dropped' | 'Recording';
  readonly draw?: number;
  readonly message: string;
}

export function useProblems(): readonly Problem[] {
  const { notes } = useCapture('info');
  const { summaries } = useCapture('outline');
  const counters = useCapture('counters');
  return useMemo(
    () => [
      ...(counters?.problems ?? []).map((problem): Problem => ({ kind: 'Replay', ...problem })),
      ...summaries.flatMap(({ skipped }, draw): Problem[] =>
        skipped === undefined ? [] : [{ kind: 'Dropped', draw, message: skipped }],
      ),
      ...notes.map((message): Problem => ({ kind: 'Recording', message })),
    ],
    [notes, summaries, counters],
  );
}
