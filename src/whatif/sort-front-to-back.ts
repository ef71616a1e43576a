import { channelOf } from '../formats/pixel-formats.ts';
import { dependent, writesStencil } from '../frame/dependencies.ts';
import { withContexts } from '../frame/derive-commands.ts';
import type { DrawContext } from '../frame/frame.ts';
import { isUpload } from '../frame/operations.ts';
import { sameTargets } from '../frame/passes.ts';
import type { Comparison, State } from '../frame/state.ts';
import type { FrameResult } from '../replay/replay.ts';
import type { LinkedProgram } from '../shader/program.ts';
import { plural, type WhatIf } from './what-if.ts';

/*
 * Among opaque draws that test and write depth, each sample ends up with the colour of the nearest, in any order,
 * unless two are equally near. The later of two such draws meets its own depth in the buffer, which the replay reports.
 * So a draw that met no tie may overtake any other, and one that did may overtake those outside its range of depths.
 */

export const sortFrontToBack: WhatIf = {
  name: 'sort-front-to-back',
  title: 'Sort front to back',
  description:
    'Draws opaque geometry nearest first, so that the depth test rejects hidden fragments before they are shaded. ' +
    'Draws whose order decides a pixel keep it, so the picture stays the same.',
  parameters: [],

  async apply(input) {
    const { capture, frame } = input;
    const { draws } = capture.frames[frame];
    const runs = findRuns(draws, await input.result());
    if (runs.length === 0)
      return { capture, comment: 'No two neighbouring draws are opaque and test and write depth.' };

    const contexts = [...draws];
    let moved = 0;
    for (const run of runs) {
      const sorted = nearestFirst(run.items);
      sorted.forEach(({ context }, i) => (contexts[run.first + i] = context));
      const before = run.items.filter(({ depths }) => depths);
      moved += sorted.filter(({ depths }) => depths).filter((item, i) => item !== before[i]).length;
    }
    if (moved === 0) {
      return { capture, comment: 'The opaque draws are already as near to front-to-back as the picture allows.' };
    }
    const comment = `Reordered ${plural(moved, 'opaque draw')}. The order suits this camera only.`;
    return { capture: withContexts(capture, frame, contexts), comment };
  },
};

/** Depths grow away from the viewer, whichever way the depth test runs. */
interface Depths {
  /** Undefined if it covers nothing. */
  readonly rank: number | undefined;
  /** Where it may tie with another draw. */
  readonly near: number;
  readonly far: number;
  readonly tied: boolean;
}

interface Item {
  readonly context: DrawContext;
  /** Undefined for what is only carried along: uploads, and draws that do not run. */
  readonly depths: Depths | undefined;
}

interface Run {
  readonly first: number;
  readonly items: Item[];
}

const DIRECTIONS: Partial<Record<Comparison, 1 | -1>> = { less: 1, lessEqual: 1, greater: -1, greaterEqual: -1 };

/** The stretches of two or more opaque draws that can stand in for each other. */
function findRuns(contexts: readonly DrawContext[], result: FrameResult): Run[] {
  const runs: Run[] = [];
  let leader: DrawContext | undefined;
  contexts.forEach((context, i) => {
    if (context.skipped !== undefined || isUpload(context.operation)) {
      if (leader) runs[runs.length - 1].items.push({ context, depths: undefined });
    } else if (context.operation.kind === 'draw' && isOpaque(context.state)) {
      if (!leader || !interchangeable(leader.state, context.state)) runs.push({ first: i, items: [] });
      runs[runs.length - 1].items.push({ context, depths: depthsOf(context.state, result, i) });
      leader = context;
    } else {
      leader = undefined;
    }
  });
  return runs.filter(({ items }) => items.filter(({ depths }) => depths).length > 1);
}

function isOpaque({ targets, depth, stencil, blend, raster }: State): boolean {
  if (!targets?.depth || !depth.test || !depth.write || !DIRECTIONS[depth.compare] || raster.discard) return false;
  if (targets.stencil && writesStencil(stencil)) return false;
  return targets.colors.every((surface, i) => !surface || !blend.outputs[i].blend);
}

/** A nearer draw hides a farther one only if it overwrites every channel that the farther one writes. */
function interchangeable(a: State, b: State): boolean {
  return (
    sameTargets(a.targets, b.targets) &&
    DIRECTIONS[a.depth.compare] === DIRECTIONS[b.depth.compare] &&
    writtenChannels(a) === writtenChannels(b)
  );
}

function writtenChannels({ targets, blend, program }: State): string {
  const outputs = program?.linked?.colorOutputs ?? [];
  const written = (i: number) => program?.linked?.broadcastsColor || outputs.some(({ location }) => location === i);
  return String(targets?.colors.map((surface, i) => (surface && written(i) ? blend.outputs[i].mask : '')));
}

function depthsOf(state: State, result: FrameResult, index: number): Depths {
  const range = result.depthRanges[index];
  if (!range) return { rank: undefined, near: Infinity, far: -Infinity, tied: false };
  const [near, far] = DIRECTIONS[state.depth.compare] === 1 ? [range.min, range.max] : [-range.max, -range.min];
  const bits = Math.min(channelOf(state.targets!.depth!.image.format, 'depth')!.bits, 22);
  const shifted = state.raster.polygonOffset !== undefined || writesDepth(state.program?.linked);
  const margin = shifted ? Infinity : 2 ** -bits;
  // Ranking by the far end puts floors and skies, which reach from near to far and hide little, last.
  return { rank: far, near: near - margin, far: far + margin, tied: result.depthTies[index] };
}

const depthWriters = new WeakMap<LinkedProgram, boolean>();

function writesDepth(program: LinkedProgram | undefined): boolean {
  if (!program) return false;
  if (!depthWriters.has(program)) {
    const { body } = program.code().fragment;
    depthWriters.set(
      program,
      body.some((statement) => statement.op === 'output' && statement.target === 'depth'),
    );
  }
  return depthWriters.get(program)!;
}

function mustPrecede(earlier: Item, later: Item): boolean {
  const a = earlier.depths;
  const b = later.depths;
  if (!a || !b) return dependent(earlier.context, later.context);
  return b.tied && a.near <= b.far && b.near <= a.far;
}

/** Takes, again and again, the nearest item that waits for no other. */
function nearestFirst(items: readonly Item[]): Item[] {
  const all = [...items.keys()];
  const carried = all.filter((index) => !items[index].depths);
  let rank = -Infinity;
  const queue = items.map((item, index) => ({
    index,
    // An upload goes as early as it may, so as to hold nothing back. A draw of nothing stays with the one before it.
    rank: isUpload(item.context.operation) ? -Infinity : (rank = item.depths?.rank ?? rank),
    // The items that may hold it back, and how many of them are known not to.
    rivals: item.depths?.tied === false ? carried : all,
    cleared: 0,
  }));
  queue.sort((a, b) => b.rank - a.rank || b.index - a.index);

  const placed = new Uint8Array(items.length);
  function isFree(entry: (typeof queue)[number]): boolean {
    for (; entry.rivals[entry.cleared] < entry.index; entry.cleared++) {
      const rival = entry.rivals[entry.cleared];
      if (!placed[rival] && mustPrecede(items[rival], items[entry.index])) return false;
    }
    return true;
  }
  return items.map(() => {
    const [{ index }] = queue.splice(queue.findLastIndex(isFree), 1);
    placed[index] = 1;
    return items[index];
  });
}
