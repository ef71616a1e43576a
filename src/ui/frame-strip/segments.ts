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

export function layOutSegments(passes: readonly PassInfo[], width: number): Segment[] {
  const runs = joinRelated(passes);
  const gap = Math.min(GAP, (0.1 * width) / runs.length);
  const room = width - gap * (runs.length - 1);
  const least = Math.min(LEAST_WIDTH, (0.4 * room) / runs.length);
  const perContext = (room - least * runs.length) / ((runs.at(-1)?.last ?? 0) + 1);
  return runs.map(({ name, first, last }, i) => ({
    name,
    first,
    last,
    left: i * (least + gap) + first * perContext,
    width: least + (last - first + 1) * perContext,
    color: COLORS[i % COLORS.length],
  }));
}

/** Joins runs of one-draw passes whose names start alike, as a blur's do, under the words that they share. */
function joinRelated(passes: readonly PassInfo[]): PassInfo[] {
  const runs: PassInfo[] = [];
  for (const pass of passes) {
    const previous = runs.at(-1);
    const name = previous && previous.draws <= 1 && pass.draws <= 1 ? sharedWords(previous.name, pass.name) : '';
    if (previous && name) runs[runs.length - 1] = { ...previous, name, last: pass.last };
    else runs.push(pass);
  }
  return runs;
}

function sharedWords(a: string, b: string): string {
  const others = b.split(' ');
  const words = a.split(' ');
  const parting = words.findIndex((word, i) => word !== others[i]);
  return parting < 0 ? a : words.slice(0, parting).join(' ');
}

export function contextWidth({ first, last, width }: Segment): number {
  return width / (last - first + 1);
}

export function contextCentre(segment: Segment, draw: number): number {
  return segment.left + (draw - segment.first + 0.5) * contextWidth(segment);
}

export function contextAt(segments: readonly Segment[], x: number): number {
  const segment = segments.findLast(({ left }) => left <= x) ?? segments[0];
  const offset = Math.floor(Math.max(0, x - segment.left) / contextWidth(segment));
  return Math.min(segment.first + offset, segment.last);
}
