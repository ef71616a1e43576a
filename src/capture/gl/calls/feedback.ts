import type { Handlers } from '../context.ts';
import { GlFeedback } from '../feedback.ts';
import type { ObjectId } from '../objects.ts';

export const FEEDBACK_CALLS: Handlers = {
  bindTransformFeedback(gl, _target: number, id: ObjectId) {
    gl.feedback = gl.feedbacks.get(id) ?? new GlFeedback();
    gl.feedbacks.set(id, gl.feedback);
  },
  deleteTransformFeedback(gl, id: ObjectId) {
    if (gl.feedback === gl.feedbacks.get(id)) gl.feedback = gl.feedbacks.get(null)!;
  },
  beginTransformFeedback(gl) {
    gl.feedback.running = true;
    gl.feedback.written = 0;
  },
  feedbackPosition(gl, vertices: number) {
    gl.feedback.written = Math.max(vertices, 0);
  },
  resumeTransformFeedback: (gl) => void (gl.feedback.running = true),
  pauseTransformFeedback: (gl) => void (gl.feedback.running = false),
  endTransformFeedback: (gl) => void (gl.feedback.running = false),
};
