export type SampleCount = 1 | 4;

/** Where a pixel's samples lie, in eighths of a pixel: its centre, or the standard rotated grid. */
export const SAMPLE_POSITIONS: Record<SampleCount, readonly (readonly [number, number])[]> = {
  1: [[4, 4]],
  4: [
    [3, 1],
    [7, 3],
    [1, 5],
    [5, 7],
  ],
};

/** The pixels of a quad. */
export const LANE_X = [0, 1, 0, 1];
export const LANE_Y = [0, 0, 1, 1];
