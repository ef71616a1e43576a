import './draw-list.css';
import { StepBack, StepForward } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Filter, IconButton, matchesFilter } from '../common/controls.tsx';
import { Counted, Empty } from '../common/notes.tsx';
import { VirtualList } from '../common/virtual-list.tsx';
import { barLengths } from '../counters/bar-scale.ts';
import { useCapture } from '../store/capture.ts';
import { stepBy, useSelection } from '../store/selection.ts';
import { CommandRow, ContextRow, GroupRow } from './row-views.tsx';
import { contextId, groupContexts, groupsAround, listRows, type Row } from './rows.ts';

/** A frame of up to this many contexts starts with every pass open. */
const FEW_CONTEXTS = 24;

export function DrawListPanel() {
  const outline = useCapture('outline');
  const counters = useCapture('counters')?.draws;
  const draw = useSelection((selection) => selection.draw);
  const [filter, setFilter] = useState('');
  const groups = useMemo(() => groupContexts(outline), [outline]);
  const [opened, setOpened] = useState(
    () => new Set(outline.contexts > FEW_CONTEXTS ? [] : groups.map(({ id }) => id)),
  );

  const [revealedDraw, setRevealedDraw] = useState<number>();
  if (draw !== revealedDraw) {
    setRevealedDraw(draw);
    const closed = groupsAround(groups, draw).filter((id) => !opened.has(id));
    if (closed.length > 0) setOpened(new Set([...opened, ...closed]));
  }

  const rows = useMemo(
    () => listRows(groups, outline, opened, filter.trim() ? (text) => matchesFilter(filter, text) : undefined),
    [groups, outline, opened, filter],
  );
  const work = useMemo(() => {
    const upTo = [0];
    for (const { fragmentsShaded } of counters ?? []) upTo.push(upTo[upTo.length - 1] + fragmentsShaded);
    const between = (first: number, last: number) => counters && upTo[last + 1] - upTo[first];
    return { bars: barLengths(counters ?? []), between };
  }, [counters]);

  function toggle(id: string) {
    const next = new Set(opened);
    if (!next.delete(id)) next.add(id);
    setOpened(next);
  }

  function view(row: Row) {
    if (row.kind === 'command') return <CommandRow key={`${row.draw}:${row.index}`} {...row} />;
    if (row.kind === 'group') {
      const { id, first, last } = row.group;
      const onToggle = filter.trim() ? undefined : () => toggle(id);
      return <GroupRow key={id} {...row} shaded={work.between(first, last)} onToggle={onToggle} />;
    }

    return (
      <ContextRow
        key={contextId(row.draw)}
        {...row}
        summary={outline.summaries[row.draw]}
        selected={row.draw === draw}
        shaded={work.between(row.draw, row.draw)}
        share={work.bars[row.draw] ?? 0}
        onToggle={() => toggle(contextId(row.draw))}
      />
    );
  }

  return (
    <>
      <div className="toolbar">
        <Filter placeholder="Filter by name or marker" value={filter} onChange={setFilter} />
        <IconButton label="Step back (←)" disabled={draw === 0} onClick={() => stepBy(-1)}>
          <StepBack size={14} />
        </IconButton>
        <IconButton label="Step forward (→)" disabled={draw === outline.contexts - 1} onClick={() => stepBy(1)}>
          <StepForward size={14} />
        </IconButton>
      </div>
      <div className="row list-caption">
        <Counted>fragments shaded</Counted>
      </div>
      {rows.length === 0 ? (
        <Empty>No draw context matches.</Empty>
      ) : (
        <VirtualList
          label="Draw contexts"
          className="draw-list"
          count={rows.length}
          reveal={{
            row: rows.findIndex((row) => row.kind === 'context' && row.draw === draw),
            key: `${draw} ${filter}`,
          }}
        >
          {(indices) => indices.map((index) => view(rows[index]))}
        </VirtualList>
      )}
    </>
  );
}
