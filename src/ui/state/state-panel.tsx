import './state.css';
import { useState } from 'react';
import type { StateRow, StateStatus } from '../../frame/settings.ts';
import { Filter, matchesFilter } from '../common/controls.tsx';
import { Empty } from '../common/notes.tsx';
import { selectDraw } from '../store/selection.ts';
import { useDrawAnswer } from '../store/use-answer.ts';

const STATUSES: Record<StateStatus, string> = {
  new: 'Set to another value for this draw',
  redundant: 'Set for this draw to the value that it already had',
  inherited: 'Left from earlier',
};

export function StatePanel({ uniforms }: { readonly uniforms: boolean }) {
  const { value, error } = useDrawAnswer('state', {});
  const [filter, setFilter] = useState('');
  const [only, setOnly] = useState<StateStatus>();
  if (!value) return error ? <Empty>{error}</Empty> : null;

  const rows = value.filter(({ category }) => (category === 'uniform') === uniforms);
  const shown = rows.filter(
    (row) => (!only || row.status === only) && matchesFilter(filter, `${row.group} ${row.name} ${row.value}`),
  );
  return (
    <>
      <div className="toolbar">
        <Filter placeholder="Filter by name or value" value={filter} onChange={setFilter} />
      </div>
      <div className="status-filters">
        {(Object.keys(STATUSES) as StateStatus[]).map((status) => (
          <button
            key={status}
            className={status}
            title={STATUSES[status]}
            aria-pressed={only === status}
            onClick={() => setOnly(only === status ? undefined : status)}
          >
            {rows.filter((row) => row.status === status).length} {status}
          </button>
        ))}
      </div>
      {shown.length === 0 ? (
        <Empty>
          {rows.length > 0 ? 'Nothing matches.' : `This context uses no ${uniforms ? 'uniforms' : 'state'}.`}
        </Empty>
      ) : (
        <div className="scroll state-rows">
          {[...new Set(shown.map(({ group }) => group))].map((group) => (
            <section key={group}>
              <h3>{group}</h3>
              <dl>{shown.map((row, i) => row.group === group && <Setting key={i} {...row} />)}</dl>
            </section>
          ))}
        </div>
      )}
    </>
  );
}

function Setting({ name, value, status, command }: StateRow) {
  const origin = status === 'inherited' ? command?.draw : undefined;
  return (
    <div className={`setting ${status}`} title={STATUSES[status]}>
      <dt>
        <span className="clip">{name}</span>
        {origin !== undefined && (
          <button className="link mono" title={`Set for draw ${origin}`} onClick={() => selectDraw(origin)}>
            ↖{origin}
          </button>
        )}
      </dt>
      <Value text={value} />
    </div>
  );
}

/** Several vectors, such as the columns of a matrix, each get a line. */
function Value({ text }: { readonly text: string }) {
  const vectors = /^\(.*\)$/.test(text)
    ? text
        .slice(1, -1)
        .split(/\)[,;] \(/)
        .map((vector) => vector.split(', '))
    : [];
  if (vectors.length < 2) return <dd className="mono">{text}</dd>;
  return (
    <dd className="mono vectors" style={{ gridTemplateColumns: `repeat(${vectors[0].length}, 1fr)` }}>
      {vectors.flat().map((number, i) => (
        <span key={i}>{number}</span>
      ))}
    </dd>
  );
}
