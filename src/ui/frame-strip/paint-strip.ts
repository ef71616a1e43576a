import type { DrawCounters } from '../../replay/replay.ts';
import type { Size } from '../common/use-size.ts';
import { contextWidth, type Segment } from './segments.ts';

const BASE_HEIGHT = 2;
/** An opacity, to follow a colour in hexadecimal. */
const NOT_YET_DRAWN = '50';
const WIDEST_BAR = 14;

/** Bars rise with the square root of the fragments shaded, so that one full-screen draw does not flatten the rest. */
export function paintStrip(
  canvas: HTMLCanvasElement,
  { width, height }: Size,
  segments: readonly Segment[],
  counters: readonly DrawCounters[],
  selected: number,
): void {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = canvas.getContext('2d')!;
  const fill = (x: number, wide: number, high: number) => {
    const [left, top] = [x, height - high].map((length) => Math.round(length * devicePixelRatio));
    context.fillRect(left, top, Math.max(1, Math.round(wide * devicePixelRatio)), canvas.height - top);
  };
  const most = counters.reduce((largest, { fragmentsShaded }) => Math.max(largest, fragmentsShaded), 1);

  for (const segment of segments) {
    const pitch = contextWidth(segment);
    const barWidth = Math.min(pitch > 3 ? pitch - 1 : pitch, WIDEST_BAR);
    const leftOf = (draw: number) => segment.left + (draw - segment.first + 0.5) * pitch - barWidth / 2;
    context.fillStyle = segment.color;
    fill(segment.left, segment.width, BASE_HEIGHT);
    for (let draw = segment.first; draw <= segment.last; draw++) {
      const share = Math.sqrt((counters[draw]?.fragmentsShaded ?? 0) / most);
      if (draw === Math.max(selected + 1, segment.first)) context.fillStyle = segment.color + NOT_YET_DRAWN;
      fill(leftOf(draw), barWidth, BASE_HEIGHT + 1 + share * (height - BASE_HEIGHT - 3));
    }
  }
  const segment = segments.find(({ last }) => selected <= last);
  if (!segment) return;
  context.fillStyle = '#fff';
  const centre = segment.left + (selected - segment.first + 0.5) * contextWidth(segment);
  fill(Math.max(0, Math.min(centre - 1.5, width - 3)), 3, height);
}
