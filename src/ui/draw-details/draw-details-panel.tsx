import './draw-details.css';
import type { ReactNode } from 'react';
import type { Fact, SampledTexture } from '../../api/details.ts';
import { formatCount } from '../common/format.ts';
import { Counted, Empty, Warning } from '../common/notes.tsx';
import { COUNTERS } from '../counters/counter-names.ts';
import { useCapture } from '../store/capture.ts';
import { setLayout } from '../store/layout.ts';
import { useDrawAnswer } from '../store/use-answer.ts';
import { tryStep } from '../store/what-if-steps.ts';
import { Thumbnail } from '../textures/thumbnail.tsx';

export function DrawDetailsPanel() {
  const { summaries, passes, index } = useCapture('outline');
  const counters = useCapture('counters');
  const { value: details, request, error } = useDrawAnswer('details', {});
  if (!details || request?.frame !== index) return error ? <Empty>{error}</Empty> : null;

  const { draw, inputs, outputs, textures } = details;
  const { name, kind, groups, skipped, commands, redundantCommands } = summaries[draw];
  const pass = passes.find(({ last }) => draw <= last)!;
  const isDraw = kind === 'draw';
  const finished = draw === summaries.length - 1 && !isDraw;
  const counts = isDraw ? counters?.draws[draw] : finished ? counters?.total : undefined;
  const work =
    counts && COUNTERS.map(({ key, label, meaning }) => ({ label, meaning, value: formatCount(counts[key]) }));
  const calls = [
    { label: 'Leading up to it', value: formatCount(commands) },
    { label: 'Redundant', value: formatCount(redundantCommands) },
  ];

  return (
    <div className="scroll draw-details">
      <header>
        <h2>{name}</h2>
        <p className="dim">{[pass.name, ...groups].join(' › ')}</p>
      </header>
      {skipped !== undefined && <Warning>Dropped. {skipped}</Warning>}
      {counters?.problems.map((problem, i) => problem.draw === draw && <Warning key={i}>{problem.message}</Warning>)}
      {textures.map(
        ({ sampler, problem }) =>
          problem && (
            <Warning key={sampler}>
              <code>{sampler}</code> reads as black. {problem}
            </Warning>
          ),
      )}
      <Facts title="Inputs" facts={inputs}>
        {textures.length > 0 && (
          <div className="input-textures">
            {textures.map((binding, i) => (
              <InputTexture key={i} {...binding} />
            ))}
          </div>
        )}
      </Facts>
      <Facts title={isDraw ? 'Work' : 'Work of the whole frame'} facts={work ?? []} counted />
      <Facts title="Outputs" facts={outputs} />
      <Facts title="Calls" facts={commands > 0 ? calls : []} counted />
      {isDraw && skipped === undefined && (
        <section className="try-links">
          <h3>What if…</h3>
          <Disable parameters={{ draws: String(draw) }}>this draw were off →</Disable>
          <Disable parameters={{ draws: `${pass.first}-${pass.last}` }}>this pass were off →</Disable>
        </section>
      )}
    </div>
  );
}

interface FactsProps {
  readonly title: string;
  readonly facts: readonly (Fact & { readonly meaning?: string })[];
  readonly counted?: boolean;
  readonly children?: ReactNode;
}

function Facts({ title, facts, counted, children }: FactsProps) {
  if (facts.length === 0) return null;
  return (
    <section>
      <h3>
        {title} {counted && <Counted />}
      </h3>
      <dl>
        {facts.map(({ label, value, meaning }) => (
          <div key={label} title={meaning ?? value}>
            <dt className="dim">{label}</dt>
            <dd className="number clip">{value}</dd>
          </div>
        ))}
      </dl>
      {children}
    </section>
  );
}

function InputTexture({ sampler, texture, sampling }: SampledTexture) {
  return (
    <button
      className="plain"
      title={`${sampler}: ${sampling}`}
      disabled={texture === undefined}
      onClick={() => setLayout({ centre: 'textures', texture, textureScope: 'draw' })}
    >
      <Thumbnail texture={texture} />
      <span className="mono dim clip">{sampler}</span>
    </button>
  );
}

function Disable({ parameters, children }: { readonly parameters: Record<string, string>; readonly children: string }) {
  return (
    <button className="link" onClick={() => tryStep({ name: 'disable-draws', parameters })}>
      {children}
    </button>
  );
}
