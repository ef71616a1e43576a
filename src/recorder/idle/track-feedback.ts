import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from './context.ts';
import { toInt } from './uploads.ts';

/** A transform feedback object between its begin and its end. WebGL tells only whether it is active and paused. */
export interface Progress {
  readonly mode: number;
  readonly program: WebGLProgram | null;
  vertices: number;
  verticesAtSnapshot?: number;
  isPaused: boolean;
}

/** In all contexts. While there are none, draws need no counting. */
export const feedback = { begun: 0 };

/** By feedback object, or by context for its default one. */
const progress = new WeakMap<object, Progress>();

function boundFeedback(context: TrackedContext): object {
  return context.gl.getParameter(GL.TRANSFORM_FEEDBACK_BINDING) ?? context;
}

/** Of the bound feedback object. */
export function feedbackProgress(context: TrackedContext): Progress | undefined {
  return feedback.begun > 0 && context.isWebGl2 ? progress.get(boundFeedback(context)) : undefined;
}

function pauser(isPaused: boolean) {
  return (context: TrackedContext) => Object.assign(feedbackProgress(context) ?? {}, { isPaused });
}

export const FEEDBACK_TRACKERS = {
  beginTransformFeedback(context: TrackedContext, [mode]: readonly unknown[]): void {
    if (!feedbackProgress(context)) feedback.begun++;
    const program = context.gl.getParameter(GL.CURRENT_PROGRAM);
    progress.set(boundFeedback(context), { mode: toInt(mode), program, vertices: 0, isPaused: false });
  },
  endTransformFeedback(context: TrackedContext): void {
    if (progress.delete(boundFeedback(context))) feedback.begun--;
  },
  pauseTransformFeedback: pauser(true),
  resumeTransformFeedback: pauser(false),
};

/** Feedback takes whole primitives of its own mode, and no indexed draws. */
export function countFeedback(context: TrackedContext, name: string, args: readonly unknown[]): void {
  const running = feedbackProgress(context);
  if (!running || running.isPaused || !name.includes('Arrays') || toInt(args[0]) !== running.mode) return;
  const corners = running.mode === GL.TRIANGLES ? 3 : running.mode === GL.LINES ? 2 : 1;
  const isInstanced = name.includes('Instanced');
  const add = (count: number, instances: number) => (running.vertices += (count - (count % corners)) * instances);
  if (!name.startsWith('multi')) return void add(toInt(args[2]), isInstanced ? toInt(args[3]) : 1);
  const item = (list: number, i: number) => toInt((args[list] as ArrayLike<number>)[toInt(args[list + 1]) + i]);
  for (let i = 0; i < toInt(args[isInstanced ? 7 : 5]); i++) add(item(3, i), isInstanced ? item(5, i) : 1);
}
