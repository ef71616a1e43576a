import type { Rect } from '../../frame/state.ts';

/** Its width or height is zero if they do not meet. */
export function intersect(a: Rect, b: Rect | undefined): Rect {
  if (!b) return a;
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

export function wholeOf({ width, height }: { width: number; height: number }): Rect {
  return { x: 0, y: 0, width, height };
}

/** The first and last pixel: x, y, x, y. */
export function boundsOf({ x, y, width, height }: Rect): number[] {
  return width > 0 && height > 0 ? [x, y, x + width - 1, y + height - 1] : [0, 0, -1, -1];
}
