import { useState } from 'react';
import { Select } from '../common/controls.tsx';
import { formatPercent } from '../common/format.ts';
import { Busy, Counted, Empty } from '../common/notes.tsx';
import { PairViewer } from '../image/pair-viewer.tsx';
import { useCapture } from '../store/capture.ts';
import { useAnswer } from '../store/use-answer.ts';

export function MatchPanel() {
  const checks = useCapture('verification')?.checks;
  const replayError = useCapture('replayError');
  const [chosen, setChosen] = useState<number>();
  const check = checks?.find(({ draw }) => draw === chosen) ?? checks?.find(({ ok }) => !ok) ?? checks?.at(-1);
  const { value, error, pending } = useAnswer('comparison', check && { draw: check.draw });

  if (!checks) return <Empty>{replayError ?? <Busy>Checking the replay against the recording…</Busy>}</Empty>;
  if (!check) return <Empty>The capture stores no picture or readback for this frame.</Empty>;
  const size = value ? `${value.before.width}×${value.before.height} ${value.before.format} · ` : '';
  return (
    <PairViewer pair={value} labels={['Recorded', 'Replay']} caption={size + check.what} {...{ pending, error }}>
      {checks.length > 1 && (
        <Select
          label="Check"
          value={check.draw}
          onChange={setChosen}
          options={checks.map(({ draw, kind, ok }) => ({
            value: draw,
            label: `${ok ? '✓' : '✗'} Draw ${draw} ${kind}`,
          }))}
        />
      )}
      <strong className={check.ok ? 'good' : 'bad'}>{formatPercent(check.differingPercent)} differs</strong>
      <Counted>{formatPercent(check.allowedPercent)} allowed</Counted>
    </PairViewer>
  );
}
