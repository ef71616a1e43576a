import type { WhatIfReport, WorkCounts } from '../../api/what-ifs.ts';
import type { WhatIfInfo } from '../../whatif/what-if.ts';
import { formatCount, formatPercent } from '../common/format.ts';

const ROWS: Record<keyof WorkCounts, string> = {
  commands: 'Calls',
  commandBytes: 'Bytes of calls',
  draws: 'Draws',
  vertices: 'Vertices',
  triangles: 'Triangles',
  fragments: 'Fragments',
  fragmentsShaded: 'Fragments shaded',
};

interface ResultsTableProps {
  readonly report: WhatIfReport;
  readonly catalogue: readonly WhatIfInfo[];
}

export function ResultsTable({ report: { baseline, steps, differingPixels }, catalogue }: ResultsTableProps) {
  const final = steps.at(-1)?.after ?? baseline;
  return (
    <div className="scroll">
      <table className="what-if-results">
        <thead>
          <tr>
            <td />
            <th>Before</th>
            {steps.map(({ name }, i) => (
              <th key={i}>
                {i + 1}. {catalogue.find((info) => info.name === name)?.title}
              </th>
            ))}
            <th>After</th>
            <th>Change</th>
          </tr>
        </thead>
        <tbody>
          {(Object.keys(ROWS) as (keyof WorkCounts)[]).map((key) => (
            <tr key={key}>
              <th scope="row">{ROWS[key]}</th>
              <td>{formatCount(baseline[key])}</td>
              {steps.map(({ before, after }, i) => (
                <Change key={i} by={after[key] - before[key]} format={formatCount} />
              ))}
              <td>{formatCount(final[key])}</td>
              <Change by={(100 * (final[key] - baseline[key])) / (baseline[key] || 1)} format={formatPercent} />
            </tr>
          ))}
          <tr>
            <th scope="row">Pixels changed</th>
            <td />
            {[...steps.map((step) => step.differingPixels), differingPixels].map((pixels, i) => (
              <td key={i} className={pixels > 0 ? 'warn' : 'dim'}>
                {formatCount(pixels)}
              </td>
            ))}
            <td />
          </tr>
        </tbody>
      </table>
    </div>
  );
}

function Change({ by, format }: { readonly by: number; readonly format: (size: number) => string }) {
  if (by === 0) return <td className="dim">same</td>;
  return <td className={by < 0 ? 'good' : 'bad'}>{(by < 0 ? '−' : '+') + format(Math.abs(by))}</td>;
}
