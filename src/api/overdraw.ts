import type { Frame } from '../frame/frame.ts';
import { passesOf, type Pass } from '../frame/passes.ts';
import type { Position, Replay } from '../replay/replay.ts';
import { attachmentsAt } from './attachments.ts';
import type { Picture, Texels } from './display.ts';
import { RequestError } from './errors.ts';

/** Fragments shaded per pixel, from the start of a pass up to one of its contexts. All counted. */
export interface Overdraw extends Picture {
  readonly texels: Texels;
  readonly pass: string;
  /** Fragments shaded for each pixel that was drawn at all. */
  readonly factor: number;
  readonly fragments: number;
  readonly coveredPixels: number;
  readonly most: number;
  readonly legend: readonly { readonly label: string; readonly color: string }[];
  /** What else can be shown of the target at this draw. */
  readonly attachments: readonly string[];
}

/** Each band runs from its count up to the next one's. */
const BANDS = [
  { from: 0, color: '#0b0d12' },
  { from: 1, color: '#1f3a78' },
  { from: 2, color: '#1f7fae' },
  { from: 3, color: '#35b779' },
  { from: 4, color: '#c5d93a' },
  { from: 5, color: '#f9b233' },
  { from: 7, color: '#f26a2e' },
  { from: 10, color: '#d92b4b' },
  { from: 16, color: '#ffe3f1' },
];

const LEGEND = BANDS.map(({ from, color }, i) => {
  const to = (BANDS[i + 1]?.from ?? Infinity) - 1;
  return { label: to === from ? `${from}` : to === Infinity ? `${from}+` : `${from}–${to}`, color };
});

/** One RGBA word for each count, up to the start of the last band. */
const PALETTE = new Uint32Array(BANDS[BANDS.length - 1].from + 1).map((_, count) => {
  const { color } = BANDS.findLast(({ from }) => from <= count) ?? BANDS[0];
  const [, r, g, b] = color.split(/(?=(?:..)+$)/);
  return Number.parseInt(`ff${b}${g}${r}`, 16);
});

interface Tally {
  readonly pass: Pass;
  readonly draw: number;
  readonly width: number;
  readonly height: number;
  readonly counts: Uint32Array;
}

/** Counts add up draw by draw, so a step replays only the draws between the last answer and this one. */
export class OverdrawCounter {
  private last: Tally | undefined;

  async count(replay: Replay, frame: Frame, position: Position, signal: AbortSignal): Promise<Overdraw> {
    const draw = frame.draws.findLastIndex(
      ({ operation: { kind }, state }, i) =>
        i <= position.draw && state.targets && (kind === 'draw' || kind === 'clear'),
    );
    const pass = passesOf(frame).find(({ first, last }) => first <= draw && draw <= last);
    if (!pass) throw new RequestError(`There is no overdraw at draw ${position.draw}: nothing has been drawn yet.`);

    const base = this.last?.pass === pass && this.last.draw - draw < draw - pass.first ? this.last : undefined;
    const since = base?.draw ?? pass.first - 1;
    let tally = base;
    if (!tally || since !== draw) {
      const to = { frame: position.frame, draw: Math.max(since, draw) };
      const { width, height, bytes } = await replay.overdraw(Math.min(since, draw) + 1, to, signal);
      const counts = new Uint32Array(new Uint8Array(bytes).buffer);
      const sign = Math.sign(draw - since);
      if (base) for (let i = 0; i < counts.length; i++) counts[i] = base.counts[i] + sign * counts[i];
      this.last = tally = { pass, draw, width, height, counts };
    }
    return { ...paint(tally), attachments: attachmentsAt(frame, position.draw).map(({ name }) => name) };
  }
}

function paint({ pass, width, height, counts }: Tally): Omit<Overdraw, 'attachments'> {
  const words = new Uint32Array(counts.length);
  let [fragments, coveredPixels, most] = [0, 0, 0];
  for (let y = height - 1, out = 0; y >= 0; y--) {
    for (let i = y * width; i < (y + 1) * width; i++) {
      const count = counts[i];
      words[out++] = PALETTE[Math.min(count, PALETTE.length - 1)];
      fragments += count;
      if (count > 0) coveredPixels++;
      if (count > most) most = count;
    }
  }
  return {
    width,
    height,
    rgba: new Uint8Array(words.buffer),
    texels: { values: counts.slice(), perPixel: 1, channels: [{ name: 'fragments', index: 0 }] },
    pass: pass.name,
    factor: fragments / Math.max(coveredPixels, 1),
    fragments,
    coveredPixels,
    most,
    legend: LEGEND,
  };
}
