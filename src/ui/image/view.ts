import type { Size } from '../common/use-size.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** How an image lies in its frame: CSS pixels per image pixel, and the point of the image that is in the middle. */
export interface View {
  readonly scale: number;
  readonly centre: Point;
}

const GREATEST_SCALE = 128;

export function fittingView(image: Size, frame: Size): View {
  const scale = Math.min(frame.width / image.width, frame.height / image.height, GREATEST_SCALE) || 1;
  return { scale, centre: { x: image.width / 2, y: image.height / 2 } };
}

/** `offset` is in CSS pixels from the middle of the frame. */
export function imagePointAt({ scale, centre }: View, offset: Point): Point {
  return { x: centre.x + offset.x / scale, y: centre.y + offset.y / scale };
}

/** Keeps what lies at `offset` in its place. */
export function zoomed(view: View, factor: number, offset: Point, leastScale: number): View {
  const scale = Math.max(leastScale, Math.min(view.scale * factor, GREATEST_SCALE));
  return panned({ scale, centre: imagePointAt(view, offset) }, offset);
}

export function panned(view: View, by: Point): View {
  return { ...view, centre: imagePointAt(view, { x: -by.x, y: -by.y }) };
}

/** So that the image cannot be lost off the edge. */
export function keptInSight({ scale, centre: { x, y } }: View, { width, height }: Size): View {
  return { scale, centre: { x: Math.max(0, Math.min(x, width)), y: Math.max(0, Math.min(y, height)) } };
}
