import type { Size } from '../common/use-size.ts';
import { contextCentre, contextWidth, type Segment } from './segments.ts';

const BASE_HEIGHT = 2;
const WIDEST_BAR = 14;

/** `bars` has a length from 0 to 1 for each context. */
export function paintStrip(
  canvas: HTMLCanvasElement,
  size: Size,
  segments: readonly Segment[],
  bars: readonly number[],
): void {
  const toDevice = (length: number) => Math.round(length * devicePixelRatio);
  canvas.width = toDevice(size.width);
  canvas.height = toDevice(size.height);
  const context = canvas.getContext('2d')!;
  const fill = (left: number, width: number, height: number) =>
    context.fillRect(toDevice(left), canvas.height, Math.max(1, toDevice(width)), -toDevice(height));

  for (const segment of segments) {
    const pitch = contextWidth(segment);
    const barWidth = Math.min(pitch > 3 ? pitch - 1 : pitch, WIDEST_BAR);
    context.fillStyle = segment.color;
    fill(segment.left, segment.width, BASE_HEIGHT);
    for (let draw = segment.first; draw <= segment.last; draw++) {
      const height = BASE_HEIGHT + 1 + (bars[draw] ?? 0) * (size.height - BASE_HEIGHT - 3);
      fill(contextCentre(segment, draw) - barWidth / 2, barWidth, height);
    }
  }
}
