import { totalCommands } from '../frame/commands.ts';
import type { DrawContext, Frame } from '../frame/frame.ts';
import { contextName } from '../frame/names.ts';
import type { Operation } from '../frame/operations.ts';
import { describeFrame, type FrameInfo } from './info.ts';

export interface ContextSummary {
  readonly name: string;
  readonly kind: Operation['kind'];
  readonly instances: number;
  /** The markers that group it within its pass, outermost first. */
  readonly groups: readonly string[];
  readonly commands: number;
  readonly redundantCommands: number;
  /** Why it does nothing, if so. */
  readonly skipped: string | undefined;
}

export interface FrameOutline extends FrameInfo {
  /** By draw context. */
  readonly summaries: readonly ContextSummary[];
}

export function outlineFrame(frame: Frame, index: number): FrameOutline {
  const info = describeFrame(frame, index);
  const summaries = info.passes.flatMap(({ first, last }) => summarisePass(frame.draws.slice(first, last + 1)));
  return { ...info, summaries };
}

/** A marker around the whole pass groups nothing, and one around a single draw is better used as its name. */
function summarisePass(contexts: readonly DrawContext[]): ContextSummary[] {
  const runs = markerRuns(contexts);
  const draws = contexts.filter(({ operation }) => operation.kind === 'draw').length;
  return contexts.map((context, i) => {
    const { operation, skipped } = context;
    const within = runs[i].filter((run) => run.draws < draws);
    const label = operation.kind === 'draw' ? within.findLast((run) => run.draws === 1)?.marker : undefined;
    const names = [label ?? [], contextName(context).split(' · ')].flat();
    const { count, redundantCount } = totalCommands([context]);
    return {
      name: [...new Set(names)].join(' · '),
      kind: operation.kind,
      instances: operation.kind === 'draw' ? operation.instances : 0,
      groups: within.filter((run) => run.draws > 1).map((run) => run.marker),
      commands: count,
      redundantCommands: redundantCount,
      skipped,
    };
  });
}

interface MarkerRun {
  readonly marker: string;
  draws: number;
}

/** For each context, the unbroken runs of markers that it lies in. */
function markerRuns(contexts: readonly DrawContext[]): MarkerRun[][] {
  let open: MarkerRun[] = [];
  return contexts.map(({ markers, operation }) => {
    const parting = markers.findIndex((marker, depth) => open[depth]?.marker !== marker);
    open = markers.map((marker, depth) => (parting < 0 || depth < parting ? open[depth] : { marker, draws: 0 }));
    if (operation.kind === 'draw') for (const run of open) run.draws++;
    return open;
  });
}
