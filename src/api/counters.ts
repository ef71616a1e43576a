import type { DrawCounters, FrameResult, ReplayProblem } from '../replay/replay.ts';

/** All counted. */
export interface FrameCounters {
  /** By draw context. */
  readonly draws: readonly DrawCounters[];
  readonly total: DrawCounters;
  readonly problems: readonly ReplayProblem[];
}

export function sumCounters({ counters, problems }: FrameResult): FrameCounters {
  const total = { vertices: 0, triangles: 0, trianglesCulled: 0, fragments: 0, fragmentsShaded: 0, samplesPassed: 0 };
  for (const key of Object.keys(total) as (keyof typeof total)[]) {
    for (const draw of counters) total[key] += draw[key];
  }
  return { draws: counters, total, problems };
}
