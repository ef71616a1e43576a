import { clsx } from 'clsx';
import type { GeometryColumn, GeometryRow, GeometryTable } from '../../api/geometry.ts';
import { formatExact } from '../common/format.ts';
import { VirtualList } from '../common/virtual-list.tsx';
import { useDrawAnswer } from '../store/use-answer.ts';

interface GeometryRowsProps {
  readonly table: GeometryTable;
  readonly columns: readonly GeometryColumn[];
  /** The part of the table that can be scrolled through. */
  readonly start: number;
  readonly count: number;
  readonly reveal: { readonly row: number; readonly key: unknown };
}

const KEY_HEADINGS = { vertices: ['Vertex'], indices: ['Index', 'Vertex'], instances: ['Instance'] };
const KEY_WIDTH = 66;
const VALUE_WIDTH = 104;
/** Requests start and end on a multiple of this, so that not every scroll makes a new one. */
const PAGE_ROWS = 64;

export function GeometryRows({ table, columns, start, count, reveal }: GeometryRowsProps) {
  const keys = KEY_HEADINGS[table];
  const widths = [
    ...keys.map(() => KEY_WIDTH),
    ...columns.flatMap(({ components }) => Array.from({ length: components }, () => VALUE_WIDTH)),
  ];
  const layout = { '--columns': widths.map((width) => `${width}px`).join(' '), minWidth: 'max-content' };
  const header = (
    <div className="geometry-row">
      {keys.map((heading) => (
        <span key={heading} className="key">
          {heading}
        </span>
      ))}
      {columns.map(({ name, format, source, components }) => (
        <span key={name} className="attribute" style={{ gridColumn: `span ${components}` }} title={source}>
          <span className="clip">
            <strong>{name}</strong> {format}
          </span>
          <span className="clip">{source}</span>
        </span>
      ))}
    </div>
  );
  return (
    <VirtualList label={table} count={count} header={{ height: 40, content: header }} reveal={reveal} style={layout}>
      {(rows) => <Page {...{ table, columns }} rows={rows.map((row) => start + row)} marked={start + reveal.row} />}
    </VirtualList>
  );
}

type PageProps = Pick<GeometryRowsProps, 'table' | 'columns'> & { readonly rows: number[]; readonly marked: number };

function Page({ table, columns, rows, marked }: PageProps) {
  const start = Math.floor((rows.at(0) ?? 0) / PAGE_ROWS) * PAGE_ROWS;
  const count = Math.ceil(((rows.at(-1) ?? 0) + 1 - start) / PAGE_ROWS) * PAGE_ROWS;
  const { value, request } = useDrawAnswer('geometry', { table, start, count });
  const fits = request?.table === table && JSON.stringify(value?.columns) === JSON.stringify(columns);
  return rows.map((index) => {
    const row = fits ? value?.rows[index - (request.start ?? 0)] : undefined;
    return (
      <div
        key={index}
        className={clsx('row mono geometry-row', index === marked && marked > 0 && 'selected')}
        role="row"
      >
        {table === 'indices' && <span className="key dim">{index}</span>}
        {row && <Cells row={row} columns={columns} />}
      </div>
    );
  });
}

function Cells({ row, columns }: { readonly row: GeometryRow; readonly columns: readonly GeometryColumn[] }) {
  return (
    <>
      <span className={clsx('key', row.element === 'missing' && 'bad')} role="rowheader">
        {row.element}
      </span>
      {row.values.map(
        (values, column) =>
          values?.map((value, i) => (
            <span key={`${column}.${i}`} className={clsx('number', i === 0 && 'attribute')} role="cell">
              {formatExact(value)}
            </span>
          )) ?? (
            <span key={column} className="attribute bad" style={{ gridColumn: `span ${columns[column].components}` }}>
              out of range
            </span>
          ),
      )}
    </>
  );
}
