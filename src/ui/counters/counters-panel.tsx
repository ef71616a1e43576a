import './counters.css';
import {
  createColumnHelper,
  createSortedRowModel,
  rowSortingFeature,
  sortFn_text,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { clsx } from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useMemo } from 'react';
import type { DrawCounters } from '../../replay/replay.ts';
import { formatCount } from '../common/format.ts';
import { Busy, Counted, DrawName, Empty } from '../common/notes.tsx';
import { ROW_HEIGHT, VirtualList } from '../common/virtual-list.tsx';
import { useCapture } from '../store/capture.ts';
import { selectDraw, useSelection } from '../store/selection.ts';
import { COUNTERS } from './counter-names.ts';

interface CountedDraw extends DrawCounters {
  readonly draw: number;
  readonly name: string;
}

const features = tableFeatures({
  rowSortingFeature,
  sortedRowModel: createSortedRowModel(),
  sortFns: { text: sortFn_text },
});
const helper = createColumnHelper<typeof features, CountedDraw>();
const columns = helper.columns([
  helper.accessor('draw', { header: 'Draw', sortDescFirst: false }),
  helper.accessor('name', { header: 'Name', sortFn: 'text' }),
  ...COUNTERS.map(({ key, short }) => helper.accessor(key, { header: short, sortDescFirst: true })),
]);

export function CountersPanel() {
  const { summaries } = useCapture('outline');
  const counters = useCapture('counters');
  const replayError = useCapture('replayError');
  const selected = useSelection((selection) => selection.draw);
  const data = useMemo(
    () =>
      (counters?.draws ?? []).flatMap((counts, draw) =>
        summaries[draw].kind === 'draw' ? { ...counts, draw, name: summaries[draw].name } : [],
      ),
    [counters, summaries],
  );
  const table = useTable({ features, columns, data });
  const { rows } = table.getRowModel();
  const { sorting } = table.state;
  const reveal = useMemo(
    () => ({ row: rows.findIndex(({ original }) => original.draw === selected), key: selected }),
    [rows, selected],
  );

  const header = counters && (
    <>
      <div className="row counter-row" role="row">
        {table.getHeaderGroups()[0].headers.map(({ id, column }) => {
          const order = column.getIsSorted();
          return (
            <span key={id} role="columnheader" aria-sort={order ? `${order}ending` : 'none'}>
              <button
                className="plain"
                title={COUNTERS.find(({ key }) => key === id)?.meaning}
                onClick={column.getToggleSortingHandler()}
              >
                {order && (order === 'asc' ? <ArrowUp size={11} /> : <ArrowDown size={11} />)}
                {String(column.columnDef.header)}
              </button>
            </span>
          );
        })}
      </div>
      <div className="row counter-row totals">
        <span />
        <span>Whole frame</span>
        <Counts counts={counters.total} />
      </div>
    </>
  );

  return (
    <section className="panel" aria-label="Counters">
      <h2 className="panel-title">
        Counters <Counted />
      </h2>
      {header ? (
        <VirtualList
          // A new order starts from its top.
          key={JSON.stringify(sorting)}
          label="Counters per draw"
          className="counter-table"
          count={rows.length}
          header={{ height: 2 * ROW_HEIGHT + 1, content: header }}
          reveal={sorting.length === 0 ? reveal : undefined}
        >
          {(indices) =>
            indices.map((index) => {
              const { original } = rows[index];
              return (
                <div
                  key={original.draw}
                  className={clsx('row clickable counter-row', original.draw === selected && 'selected')}
                  role="row"
                  onClick={() => selectDraw(original.draw)}
                >
                  <span className="number dim">{original.draw}</span>
                  <span className="clip dim" title={original.name}>
                    <DrawName name={original.name} />
                  </span>
                  <Counts counts={original} />
                </div>
              );
            })
          }
        </VirtualList>
      ) : (
        <Empty>{replayError ?? <Busy>Counting…</Busy>}</Empty>
      )}
    </section>
  );
}

function Counts({ counts }: { readonly counts: DrawCounters }) {
  return COUNTERS.map(({ key }) => (
    <span key={key} className={clsx('number', counts[key] === 0 && 'dim')} role="cell">
      {formatCount(counts[key])}
    </span>
  ));
}
