import { clsx } from 'clsx';
import { ChevronDown, ChevronRight, TriangleAlert } from 'lucide-react';
import type { ContextSummary } from '../../api/outline.ts';
import { formatCompact, formatCount, plural } from '../common/format.ts';
import { Bar, DrawName } from '../common/notes.tsx';
import { selectDraw } from '../store/selection.ts';
import { useAnswer } from '../store/use-answer.ts';
import type { Group } from './rows.ts';

interface Expandable {
  readonly depth: number;
  readonly open: boolean;
  /** Fragments shaded, once they have been counted. */
  readonly shaded: number | undefined;
  /** Undefined while it cannot be closed. */
  readonly onToggle: (() => void) | undefined;
}

export function GroupRow({ group, depth, open, shaded, onToggle }: Expandable & { readonly group: Group }) {
  const { name, pass, draws } = group;
  const size = pass?.width ? `${pass.width}×${pass.height}` : '';
  const about = [!name.includes(size) && size, plural(draws, 'draw')].filter(Boolean).join(' · ');
  return (
    <div className={clsx('row', onToggle && 'clickable')} style={indent(depth)} onClick={onToggle}>
      <Toggle label={name} open={open} onToggle={onToggle} />
      <span className={clsx('clip', pass && 'pass-name')} title={name}>
        {name}
      </span>
      <span className="clip grow dim">{about}</span>
      <Shaded count={shaded} />
    </div>
  );
}

interface ContextRowProps extends Expandable {
  readonly draw: number;
  readonly summary: ContextSummary;
  readonly selected: boolean;
  readonly share: number;
}

export function ContextRow({ draw, summary, depth, open, selected, shaded, share, onToggle }: ContextRowProps) {
  const { name, kind, instances, skipped, commands } = summary;
  return (
    <div
      className={clsx('row clickable', { selected })}
      style={indent(depth)}
      aria-current={selected}
      onClick={() => selectDraw(draw)}
      onDoubleClick={onToggle}
    >
      <Toggle
        label={`${plural(commands, 'call')} of draw ${draw}`}
        open={open}
        onToggle={commands > 0 ? onToggle : undefined}
      />
      <span className="number dim draw-index">{draw}</span>
      <span className="clip dim" title={name}>
        {kind === 'draw' ? <DrawName name={name} /> : name}
      </span>
      {instances > 1 && <span className="dim">×{formatCount(instances)}</span>}
      {skipped !== undefined && <TriangleAlert className="warn" size={12} aria-label={skipped} />}
      <span className="grow" />
      {kind === 'draw' && <Bar share={share} />}
      {kind === 'draw' && <Shaded count={shaded} />}
    </div>
  );
}

export function CommandRow({ draw, index, depth }: Readonly<Record<'draw' | 'index' | 'depth', number>>) {
  const command = useAnswer('commands', { draw, start: index, count: 1 }).value?.at(0);
  return (
    <div className={clsx('row mono', command?.redundant ? 'bad' : 'dim')} style={indent(depth + 2)}>
      <span className="clip" title={command?.text}>
        {command?.text}
      </span>
      {command?.redundant && <span className="redundant-tag">redundant</span>}
    </div>
  );
}

function Toggle({ label, open, onToggle }: Pick<Expandable, 'open' | 'onToggle'> & { readonly label: string }) {
  return (
    <button
      className="plain dim"
      aria-label={label}
      title={label}
      aria-expanded={open}
      disabled={!onToggle}
      onDoubleClick={(event) => event.stopPropagation()}
      onClick={(event) => {
        event.stopPropagation();
        onToggle?.();
      }}
    >
      {open ? <ChevronDown size={14} /> : <ChevronRight size={14} />}
    </button>
  );
}

function Shaded({ count }: { readonly count: number | undefined }) {
  if (count === undefined) return null;
  return (
    <span className={clsx('number shaded', count === 0 && 'dim')} title={`${plural(count, 'fragment')} shaded`}>
      {formatCompact(count)}
    </span>
  );
}

function indent(depth: number) {
  return { paddingLeft: 6 + depth * 9 };
}
