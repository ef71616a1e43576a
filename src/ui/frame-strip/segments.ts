import type { PassInfo } from '../../api/info.ts';

/** A stretch of the strip, in CSS pixels. */
export interface Segment {
  readonly name: string;
  readonly first: number;
  readonly last: number;
  readonly left: number;
  readonly width: number;
  readonly color: string;
}

const COLORS = ['#a583f0', '#6ea8fe', '#45c9b5', '#e5b94e', '#ee8aa8', '#93c965'];
const GAP = 6;
/** Short passes get at least this much, so that they can be read and hit, unless there are too many. */
const LEAST_WIDTH = 72;

/** One segment for each run of passes that share a name, as the steps of a blur do. */
export function layOutSegments(passes: readonly PassInfo[], width: number): Segment[] {
  const runs: { name: string; first: number; last: number }[] = [];
  for (const { name: numbered, first, last } of passes) {
    const name = numbered.replace(/ \(\d+\)$/, '');
    const previous = runs.at(-1);
    if (previous?.name === name) previous.last = last;
    else runs.push({ name, first, last });
  }
  const gap = Math.min(GAP, (0.1 * width) / runs.length);
  const room = width - gap * (runs.length - 1);
  const least = Math.min(LEAST_WIDTH, (0.4 * room) / runs.length);
  const perContext = (room - least * runs.length) / ((runs.at(-1)?.last ?? 0) + 1);
  return runs.map((run, i) => ({
    ...run,
    left: i * (least + gap) + run.first * perContext,
    width: least + (run.last - run.first + 1) * perContext,
    color: COLORS[i % COLORS.length],
  }));
}

export function contextWidth({ first, last, width }: Segment): number {
  return width / (last - first + 1);
}

export function contextAt(segments: readonly Segment[], x: number): number {
  const segment = segments.findLast(({ left }) => left <= x) ?? segments[0];
  const offset = Math.floor(Math.max(0, x - segment.left) / contextWidth(segment));
  return Math.min(segment.first + offset, segment.last);
}
