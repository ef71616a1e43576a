import './what-if.css';
import { formatPercent, plural } from '../common/format.ts';
import { Counted, Empty } from '../common/notes.tsx';
import { Split } from '../common/split.tsx';
import { PairViewer } from '../image/pair-viewer.tsx';
import { useAnswer } from '../store/use-answer.ts';
import { useWhatIfSteps } from '../store/what-if-steps.ts';
import { ResultsTable } from './results-table.tsx';
import { StepStack } from './step-stack.tsx';

export function WhatIfWorkspace() {
  const steps = useWhatIfSteps((stack) => stack.steps).map(({ name, parameters }) => ({ name, parameters }));
  const catalogue = useAnswer('whatIfs', {}).value ?? [];
  const { value: report, error, pending } = useAnswer('whatIf', { steps });
  const { width = 0, height = 0 } = report?.pictures.before ?? {};

  const pictures = (
    <PairViewer
      pair={report?.pictures}
      labels={['Before', 'After']}
      caption={report ? `${width}×${height} · the final picture of frame ${report.frame}` : ''}
      {...{ pending, error }}
    >
      {report && report.steps.length > 0 && (
        <>
          {report.differingPixels === 0 ? (
            <strong className="good">The picture is identical</strong>
          ) : (
            <strong className="warn">
              {plural(report.differingPixels, 'pixel')} changed (
              {formatPercent((100 * report.differingPixels) / (width * height))})
            </strong>
          )}
          <Counted />
        </>
      )}
    </PairViewer>
  );
  const results = (
    <section className="panel" aria-label="Results" aria-busy={pending}>
      <h2 className="panel-title">
        Results <Counted />
      </h2>
      {report ? <ResultsTable report={report} catalogue={catalogue} /> : error && <Empty>No results.</Empty>}
    </section>
  );
  const right = (
    <Split
      id="what-if-results"
      orientation="vertical"
      parts={[
        { min: 160, content: pictures },
        { size: '272px', min: 31, content: results },
      ]}
    />
  );
  return (
    <Split
      id="what-if"
      orientation="horizontal"
      parts={[
        {
          size: '24%',
          min: 240,
          content: <StepStack catalogue={catalogue} reports={pending ? [] : (report?.steps ?? [])} />,
        },
        { min: 420, content: right },
      ]}
    />
  );
}
