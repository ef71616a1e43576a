import { FOUR_SAMPLES } from '../../../shader/ir.ts';

export type SampleCount = 1 | 4;

/** Where a pixel's samples lie, in eighths of a pixel: its centre, or the standard rotated grid. */
export const SAMPLE_POSITIONS: Record<SampleCount, readonly (readonly [number, number])[]> = {
  1: [[4, 4]],
  4: FOUR_SAMPLES,
};

/** The pixels of a quad. */
export const LANE_X = [0, 1, 0, 1];
export const LANE_Y = [0, 0, 1, 1];
