import type { DrawCounters } from '../replay.ts';

/** What running one draw context found. */
export interface DrawRecord {
  readonly counters: { -readonly [Name in keyof DrawCounters]: number };
  nearest: number;
  farthest: number;
  depthTies: boolean;
  problem: string | undefined;
  /** A rough count of the operations that it takes to replay, for spacing checkpoints. */
  cost: number;
}

export function emptyRecord(): DrawRecord {
  const counters = {
    vertices: 0,
    triangles: 0,
    trianglesCulled: 0,
    fragments: 0,
    fragmentsShaded: 0,
    samplesPassed: 0,
  };
  return { counters, nearest: Infinity, farthest: 0, depthTies: false, problem: undefined, cost: 0 };
}
