import './geometry.css';
import { useState } from 'react';
import type { GeometryPage, GeometryTable } from '../../api/geometry.ts';
import { Choice, Field, Select } from '../common/controls.tsx';
import { formatCount } from '../common/format.ts';
import { Empty } from '../common/notes.tsx';
import { useCapture } from '../store/capture.ts';
import { selectDraw, useSelection } from '../store/selection.ts';
import { useDrawAnswer } from '../store/use-answer.ts';
import { GeometryRows } from './geometry-rows.tsx';

const TITLES = { vertices: 'Vertices', indices: 'Indices', instances: 'Instances' };

/** A browser cannot scroll over millions of rows, so a long array is shown a part at a time. */
const PART_ROWS = 100_000;

export function GeometryPanel() {
  const { summaries } = useCapture('outline');
  const draw = useSelection((selection) => selection.shownDraw);
  const isDraw = summaries[draw].kind === 'draw';
  const [chosen, setChosen] = useState<GeometryTable>('vertices');
  const [goal, setGoal] = useState({ row: 0 });
  const [totals, setTotals] = useState<GeometryPage['totals']>();
  const table = totals?.[chosen] === 0 ? 'vertices' : chosen;
  const { value, request, error } = useDrawAnswer('geometry', isDraw ? { table, count: 1 } : undefined);
  if (value && value.totals !== totals) setTotals(value.totals);

  if (!isDraw) return <NotADraw draw={draw} />;
  if (!value || !request) return error ? <Empty>{error}</Empty> : null;

  const total = value.totals[request.table];
  const first = request.table === 'vertices' ? Number(value.rows[0]?.element ?? 0) : 0;
  const row = goal.row < total ? goal.row : 0;
  const start = row - (row % PART_ROWS);

  function goTo(text: string) {
    const wanted = Number(text.replaceAll(/[\s,]/g, '')) - first;
    if (Number.isInteger(wanted)) setGoal({ row: Math.max(0, Math.min(wanted, total - 1)) });
  }

  return (
    <>
      <div className="toolbar">
        <Choice
          label="Array"
          value={table}
          onChange={(next) => {
            setChosen(next);
            setGoal({ row: 0 });
          }}
          options={(Object.keys(TITLES) as GeometryTable[])
            .filter((name) => name === 'vertices' || value.totals[name] > 0)
            .map((name) => ({
              value: name,
              label: (
                <>
                  {TITLES[name]} <span className="mono dim">{formatCount(value.totals[name])}</span>
                </>
              ),
            }))}
        />
        <div className="toolbar-end">
          {total > PART_ROWS && (
            <Select
              label="Rows"
              value={start}
              onChange={(from) => setGoal({ row: from })}
              options={Array.from({ length: Math.min(Math.ceil(total / PART_ROWS), 1000) }, (_, part) => ({
                value: part * PART_ROWS,
                label: `From ${formatCount(first + part * PART_ROWS)}`,
              }))}
            />
          )}
          <Field className="go-to" label="Go to row" placeholder="Go to row" value="" onCommit={goTo} />
        </div>
      </div>
      <GeometryRows
        table={request.table}
        columns={value.columns}
        start={start}
        count={Math.min(PART_ROWS, total - start)}
        reveal={{ row: row - start, key: goal }}
      />
    </>
  );
}

function NotADraw({ draw }: { readonly draw: number }) {
  const { summaries } = useCapture('outline');
  const before = summaries.findLastIndex(({ kind }, i) => kind === 'draw' && i < draw);
  const nearest = before >= 0 ? before : summaries.findIndex(({ kind }) => kind === 'draw');
  return (
    <Empty>
      {summaries[draw].name} has no vertices.{' '}
      {nearest >= 0 && (
        <button className="link" onClick={() => selectDraw(nearest)}>
          Go to draw {nearest}
        </button>
      )}
    </Empty>
  );
}
