import { GL } from '../../container/gl-enums.ts';
import type { GlCall, TrackedContext } from '../idle/context.ts';
import { feedbackState } from './feedback.ts';
import {
  activeUnitState,
  attributeIndices,
  bufferBindings,
  drawAndReadBuffers,
  framebufferBindings,
  hasVertexArrays,
  indexedBindings,
  isFeedbackRunning,
  packState,
  pipelineState,
  preserving,
  programBinding,
  range,
  renderbufferBinding,
  unpackState,
  vertexArrayBinding,
  vertexArrayState,
  withoutFeedback,
} from './state.ts';

/** The calls that give a context its present state, whatever the objects' definitions left bound. */
export function contextState(context: TrackedContext): GlCall[] {
  return [
    ...pipelineState(context),
    ...packState(context),
    ...unpackState(context),
    ...textureUnits(context),
    ...canvasBuffers(context),
    ...framebufferBindings(context),
    ...renderbufferBinding(context),
    ...defaultVertexArray(context),
    ...vertexArrayBinding(context),
    ...constantAttributes(context),
    ...(context.isWebGl2 ? [...indexedBindings(context, 'UNIFORM'), ...feedbackBinding(context)] : []),
    ...programBinding(context),
    ...bufferBindings(context),
    ...(isFeedbackRunning(context) ? [['resumeTransformFeedback'] as const] : []),
    ...runningQueries(context),
    ...hints(context),
  ];
}

function hints(context: TrackedContext): GlCall[] {
  const hasDerivatives = context.isWebGl2 || context.hasExtension('OES_standard_derivatives');
  return [GL.GENERATE_MIPMAP_HINT, ...(hasDerivatives ? [GL.FRAGMENT_SHADER_DERIVATIVE_HINT] : [])]
    .map((name): GlCall => ['hint', name, context.gl.getParameter(name)])
    .filter(([, , mode]) => mode !== GL.DONT_CARE);
}

function runningQueries(context: TrackedContext): GlCall[] {
  const counters = [
    GL.ANY_SAMPLES_PASSED,
    GL.ANY_SAMPLES_PASSED_CONSERVATIVE,
    GL.TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN,
  ];
  const hasTimer = context.hasExtension(`EXT_disjoint_timer_query${context.isWebGl2 ? '_webgl2' : ''}`);
  return [...(context.isWebGl2 ? counters : []), ...(hasTimer ? [GL.TIME_ELAPSED_EXT] : [])]
    .map((target): GlCall => ['beginQuery', target, context.gl.getQuery(target, GL.CURRENT_QUERY)])
    .filter(([, , query]) => query);
}

function textureUnits(context: TrackedContext): GlCall[] {
  const { gl } = context;
  const active: number = gl.getParameter(GL.ACTIVE_TEXTURE);
  const calls = range(gl.getParameter(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS)).flatMap((unit) => {
    gl.activeTexture(GL.TEXTURE0 + unit);
    // Textures are defined on unit 0, so its empty bindings have to be set too.
    const needed = activeUnitState(context).filter((call) => unit === 0 || call.at(-1) !== null);
    return needed.length > 1 ? needed : [];
  });
  gl.activeTexture(active);
  return [...calls, ['activeTexture', active]];
}

function canvasBuffers(context: TrackedContext): GlCall[] {
  return preserving(context, [framebufferBindings], () => {
    context.gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    return [['bindFramebuffer', GL.FRAMEBUFFER, null], ...drawAndReadBuffers(context)];
  });
}

function defaultVertexArray(context: TrackedContext): GlCall[] {
  return preserving(context, [vertexArrayBinding], () => {
    if (hasVertexArrays(context)) context.gl.bindVertexArray(null);
    return vertexArrayState(context);
  });
}

function constantAttributes(context: TrackedContext): GlCall[] {
  return attributeIndices(context).flatMap((index): GlCall[] => {
    const value = context.gl.getVertexAttrib(index, GL.CURRENT_VERTEX_ATTRIB);
    if (value instanceof Int32Array) return [['vertexAttribI4iv', index, value]];
    if (value instanceof Uint32Array) return [['vertexAttribI4uiv', index, value]];
    return value.join() === '0,0,0,1' ? [] : [['vertexAttrib4fv', index, value]];
  });
}

function feedbackBinding(context: TrackedContext): GlCall[] {
  const { gl } = context;
  const bound = gl.getParameter(GL.TRANSFORM_FEEDBACK_BINDING);
  const ofDefault = withoutFeedback(context, () => {
    gl.bindTransformFeedback(GL.TRANSFORM_FEEDBACK, null);
    return feedbackState(context);
  });
  return bound ? [...ofDefault, ['bindTransformFeedback', GL.TRANSFORM_FEEDBACK, bound]] : ofDefault;
}
