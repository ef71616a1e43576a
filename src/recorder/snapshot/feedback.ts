import { enumName, GL } from '../../container/gl-enums.ts';
import type { GlCall, TrackedContext } from '../idle/context.ts';
import { feedbackProgress } from '../idle/track-feedback.ts';
import { indexedBindings, range } from './state.ts';

/** Of the bound feedback object. One that is active is left paused, so that others can be bound. */
export function feedbackState(context: TrackedContext): GlCall[] {
  const buffers = indexedBindings(context, 'TRANSFORM_FEEDBACK');
  const progress = feedbackProgress(context);
  if (!progress || !context.gl.getParameter(GL.TRANSFORM_FEEDBACK_ACTIVE)) return buffers;
  progress.verticesAtSnapshot = progress.vertices;
  return [
    ...buffers,
    ['useProgram', progress.program],
    ['beginTransformFeedback', progress.mode],
    ...(progress.vertices > 0 ? [['feedbackPosition', progress.vertices] as const] : []),
    ['pauseTransformFeedback'],
  ];
}

export interface FeedbackBuffer {
  readonly object: object;
  /** The bytes that feedback has written since the snapshot. */
  readonly written: readonly [start: number, end: number];
}

/** Those of the bound feedback object. None can be read while it is active. */
export function feedbackBuffers(context: TrackedContext): FeedbackBuffer[] {
  const { program = null, vertices = 0, verticesAtSnapshot = 0 } = feedbackProgress(context) ?? {};
  const strides = program ? stridesOf(context, program) : [];
  return indexedBindings(context, 'TRANSFORM_FEEDBACK').map(([, , index, buffer, offset = 0]) => {
    const place = (vertex: number) => Number(offset) + vertex * (strides[Number(index)] ?? 0);
    return { object: buffer as object, written: [place(verticesAtSnapshot), place(vertices)] };
  });
}

function stridesOf({ gl }: TrackedContext, program: WebGLProgram): number[] {
  if (!gl.isProgram(program)) return [];
  const sizes = range(gl.getProgramParameter(program, GL.TRANSFORM_FEEDBACK_VARYINGS)).map((index) => {
    const { type = GL.FLOAT, size = 0 } = gl.getTransformFeedbackVarying(program, index) ?? {};
    const [, kind, columns = 1, rows = kind === 'MAT' ? columns : 1] =
      /(VEC|MAT)(\d)x?(\d)?/.exec(enumName(type)) ?? [];
    return 4 * size * Number(columns) * Number(rows);
  });
  const isSeparate = gl.getProgramParameter(program, GL.TRANSFORM_FEEDBACK_BUFFER_MODE) === GL.SEPARATE_ATTRIBS;
  return isSeparate ? sizes : [sizes.reduce((sum, size) => sum + size, 0)];
}
