import type { ProgramPlan } from './program-plan.ts';
import { VERTEX } from '../memory/records.ts';

export interface VertexNeeds {
  readonly points: boolean;
  /** Bit n: clip distance n is on. */
  readonly clipDistances: number;
  readonly feedback: boolean;
}

/** The words that follow a `VERTEX`: varyings, a point's size, clip distances, and then what transform feedback takes. */
export interface VertexLayout {
  readonly points: boolean;
  /** Which of the shader's clip distances are kept. */
  readonly distances: readonly number[];
  readonly firstDistance: number;
  readonly firstFeedback: number;
  readonly feedbackWords: number;
  readonly bytes: number;
}

export function vertexLayout({ code, linked, clipDistances }: ProgramPlan, needs: VertexNeeds): VertexLayout {
  const distances = clipDistances.filter((index) => needs.clipDistances & (1 << index));
  const firstDistance = code.varyings.length + Number(needs.points);
  const firstFeedback = firstDistance + distances.length;
  const feedbackWords = needs.feedback ? linked.feedback.flat().length : 0;
  const bytes = VERTEX.bytes + 16 * Math.ceil((firstFeedback + feedbackWords) / 4);
  return { points: needs.points, distances, firstDistance, firstFeedback, feedbackWords, bytes };
}
