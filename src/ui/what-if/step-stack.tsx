import { ArrowUp, Plus, X } from 'lucide-react';
import type { WhatIfStepReport } from '../../api/what-ifs.ts';
import type { WhatIfInfo } from '../../whatif/what-if.ts';
import { IconButton } from '../common/controls.tsx';
import { Warning } from '../common/notes.tsx';
import { useCapture } from '../store/capture.ts';
import { useSelection } from '../store/selection.ts';
import { addStep, moveStepUp, removeStep, setParameter, tryStep, useWhatIfSteps } from '../store/what-if-steps.ts';
import { ParameterInput } from './parameter-input.tsx';

interface StepStackProps {
  readonly catalogue: readonly WhatIfInfo[];
  readonly reports: readonly WhatIfStepReport[];
}

export function StepStack({ catalogue, reports }: StepStackProps) {
  const steps = useWhatIfSteps((stack) => stack.steps);
  return (
    <section className="panel" aria-label="What-ifs">
      <h2 className="panel-title">What if…</h2>
      <div className="scroll what-if-stack">
        {steps.length === 0 && (
          <p className="dim">
            Add changes to try on a copy of this frame. They apply in order, and the file stays as it is.
          </p>
        )}
        {steps.map((step, i) => {
          const info = catalogue.find(({ name }) => name === step.name);
          const report = reports.at(i);
          return (
            <div key={step.id} className="what-if-step">
              <h3>
                <span className="grow clip">
                  {i + 1}. {info?.title}
                </span>
                {i > 0 && (
                  <IconButton label="Move up" onClick={() => moveStepUp(i)}>
                    <ArrowUp size={13} />
                  </IconButton>
                )}
                <IconButton label="Remove" onClick={() => removeStep(i)}>
                  <X size={13} />
                </IconButton>
              </h3>
              {info?.parameters.map((parameter) => (
                <ParameterInput
                  key={parameter.name}
                  parameter={parameter}
                  value={step.parameters?.[parameter.name] ?? parameter.default}
                  onChange={(value) => setParameter(i, parameter.name, value)}
                />
              ))}
              {report && <p>{report.comment}</p>}
              {report?.problems[0] && (
                <Warning>
                  Draw {report.problems[0].draw}: {report.problems[0].message}
                </Warning>
              )}
            </div>
          );
        })}
        <h3>Catalogue</h3>
        {catalogue.map((info) => (
          <CatalogueEntry key={info.name} {...info} />
        ))}
      </div>
    </section>
  );
}

function CatalogueEntry({ name, title, description, parameters }: WhatIfInfo) {
  const { summaries, passes } = useCapture('outline');
  const draw = useSelection((selection) => selection.draw);

  /** A what-if that needs draws starts on the selected one, or else on the first pass. */
  function add() {
    const [draws, pass] = ['draws', 'pass'].map((wanted) => parameters.find(({ kind }) => kind === wanted));
    const firstPass = passes.find((each) => each.draws > 0)?.name ?? '';
    if (draws && summaries[draw]?.kind === 'draw') tryStep({ name, parameters: { [draws.name]: String(draw) } });
    else addStep({ name, parameters: draws && pass ? { [pass.name]: firstPass } : {} });
  }

  return (
    <button className="catalogue-entry" onClick={add}>
      <Plus size={14} />
      <strong>{title}</strong>
      <span className="dim">{description}</span>
    </button>
  );
}
