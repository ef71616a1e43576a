import { GL } from '../../container/gl-enums.ts';
import type { GlCall, TrackedContext } from '../idle/context.ts';
import { boundTo, hasTarget } from '../idle/objects.ts';

/** Reads part of a context's state as the calls that would set it: for the file, or to put it back after a change. */
export type StateReader = (context: TrackedContext) => GlCall[];

export const TEXTURE_TARGETS = [GL.TEXTURE_2D, GL.TEXTURE_CUBE_MAP, GL.TEXTURE_3D, GL.TEXTURE_2D_ARRAY];

/** A setter, and the parameters that give its arguments. */
const SETTERS: readonly (readonly [string, ...number[]])[] = [
  ['blendColor', GL.BLEND_COLOR],
  ['blendEquationSeparate', GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA],
  ['blendFuncSeparate', GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA],
  ['colorMask', GL.COLOR_WRITEMASK],
  ['clearColor', GL.COLOR_CLEAR_VALUE],
  ['clearDepth', GL.DEPTH_CLEAR_VALUE],
  ['clearStencil', GL.STENCIL_CLEAR_VALUE],
  ['cullFace', GL.CULL_FACE_MODE],
  ['frontFace', GL.FRONT_FACE],
  ['depthFunc', GL.DEPTH_FUNC],
  ['depthMask', GL.DEPTH_WRITEMASK],
  ['depthRange', GL.DEPTH_RANGE],
  ['lineWidth', GL.LINE_WIDTH],
  ['polygonOffset', GL.POLYGON_OFFSET_FACTOR, GL.POLYGON_OFFSET_UNITS],
  ['sampleCoverage', GL.SAMPLE_COVERAGE_VALUE, GL.SAMPLE_COVERAGE_INVERT],
  ['scissor', GL.SCISSOR_BOX],
  ['viewport', GL.VIEWPORT],
  ['clipControlEXT', GL.CLIP_ORIGIN_EXT, GL.CLIP_DEPTH_MODE_EXT],
  ['polygonOffsetClampEXT', GL.POLYGON_OFFSET_FACTOR, GL.POLYGON_OFFSET_UNITS, GL.POLYGON_OFFSET_CLAMP_EXT],
  ['provokingVertexWEBGL', GL.PROVOKING_VERTEX_WEBGL],
];

const SETTERS_BY_BUFFER: typeof SETTERS = [
  ['blendEquationSeparateiOES', GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA],
  ['blendFuncSeparateiOES', GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA],
  ['colorMaskiOES', GL.COLOR_WRITEMASK],
];

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

function spread(value: unknown): unknown[] {
  return typeof value === 'object' && value !== null ? Array.from(value as ArrayLike<unknown>) : [value];
}

export function capabilitiesOf(context: TrackedContext): number[] {
  return [
    GL.BLEND,
    GL.CULL_FACE,
    GL.DEPTH_TEST,
    GL.DITHER,
    GL.POLYGON_OFFSET_FILL,
    GL.SAMPLE_ALPHA_TO_COVERAGE,
    GL.SAMPLE_COVERAGE,
    GL.SCISSOR_TEST,
    GL.STENCIL_TEST,
    ...(context.isWebGl2 ? [GL.RASTERIZER_DISCARD] : []),
    ...(context.hasExtension('EXT_depth_clamp') ? [GL.DEPTH_CLAMP_EXT] : []),
    ...(context.hasExtension('WEBGL_polygon_mode') ? [GL.POLYGON_OFFSET_LINE_WEBGL] : []),
    ...range(context.hasExtension('WEBGL_clip_cull_distance') ? 8 : 0).map((i) => GL.CLIP_DISTANCE0_WEBGL + i),
  ];
}

export const pipelineState: StateReader = (context) => {
  const { gl } = context;
  const values = (...names: number[]) => names.flatMap((name) => spread(gl.getParameter(name)));
  const calls: GlCall[] = capabilitiesOf(context).map((each) => [gl.isEnabled(each) ? 'enable' : 'disable', each]);
  for (const [setter, ...names] of SETTERS) if (context.has(setter)) calls.push([setter, ...values(...names)]);
  for (const [face, prefix] of [[GL.FRONT, 'STENCIL'] as const, [GL.BACK, 'STENCIL_BACK'] as const]) {
    const actions = values(GL[`${prefix}_FAIL`], GL[`${prefix}_PASS_DEPTH_FAIL`], GL[`${prefix}_PASS_DEPTH_PASS`]);
    calls.push(
      ['stencilFuncSeparate', face, ...values(GL[`${prefix}_FUNC`], GL[`${prefix}_REF`], GL[`${prefix}_VALUE_MASK`])],
      ['stencilOpSeparate', face, ...actions],
      ['stencilMaskSeparate', face, ...values(GL[`${prefix}_WRITEMASK`])],
    );
  }
  if (context.has('polygonModeWEBGL')) {
    calls.push(['polygonModeWEBGL', GL.FRONT_AND_BACK, ...values(GL.POLYGON_MODE_WEBGL)]);
  }
  return context.has('colorMaskiOES') ? [...calls, ...stateByBuffer(context)] : calls;
};

function stateByBuffer({ gl, blendByBuffer }: TrackedContext): GlCall[] {
  return range(gl.getParameter(GL.MAX_DRAW_BUFFERS)).flatMap((index): GlCall[] => [
    [(blendByBuffer.get(index) ?? gl.isEnabled(GL.BLEND)) ? 'enableiOES' : 'disableiOES', GL.BLEND, index],
    ...SETTERS_BY_BUFFER.map(([setter, ...names]): GlCall => {
      return [setter, index, ...names.flatMap((name) => spread(gl.getIndexedParameter(name, index)))];
    }),
  ]);
}

export const packState: StateReader = ({ gl, isWebGl2 }) =>
  [GL.PACK_ALIGNMENT, ...(isWebGl2 ? [GL.PACK_ROW_LENGTH, GL.PACK_SKIP_PIXELS, GL.PACK_SKIP_ROWS] : [])].map((name) => [
    'pixelStorei',
    name,
    gl.getParameter(name),
  ]);

export const unpackState: StateReader = ({ gl, isWebGl2 }) =>
  [
    GL.UNPACK_ALIGNMENT,
    GL.UNPACK_FLIP_Y_WEBGL,
    GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
    GL.UNPACK_COLORSPACE_CONVERSION_WEBGL,
    ...(isWebGl2 ? [GL.UNPACK_ROW_LENGTH, GL.UNPACK_IMAGE_HEIGHT] : []),
    ...(isWebGl2 ? [GL.UNPACK_SKIP_PIXELS, GL.UNPACK_SKIP_ROWS, GL.UNPACK_SKIP_IMAGES] : []),
  ].map((name) => ['pixelStorei', name, Number(gl.getParameter(name))]);

function bindings(binder: string, targets: readonly number[]): StateReader {
  return (context) =>
    targets.filter((each) => hasTarget(context, each)).map((each) => [binder, each, boundTo(context, each)]);
}

/** Those that are not part of a vertex array. */
export const bufferBindings = bindings('bindBuffer', [
  GL.ARRAY_BUFFER,
  GL.COPY_READ_BUFFER,
  GL.COPY_WRITE_BUFFER,
  GL.PIXEL_PACK_BUFFER,
  GL.PIXEL_UNPACK_BUFFER,
  GL.UNIFORM_BUFFER,
  GL.TRANSFORM_FEEDBACK_BUFFER,
]);
export const framebufferBindings = bindings('bindFramebuffer', [GL.FRAMEBUFFER, GL.READ_FRAMEBUFFER]);
export const renderbufferBinding = bindings('bindRenderbuffer', [GL.RENDERBUFFER]);
const textureBindings = bindings('bindTexture', TEXTURE_TARGETS);

/** The active unit, and what is bound to it. */
export const activeUnitState: StateReader = (context) => {
  const { gl } = context;
  const unit: number = gl.getParameter(GL.ACTIVE_TEXTURE);
  const calls: GlCall[] = [['activeTexture', unit], ...textureBindings(context)];
  if (context.isWebGl2) calls.push(['bindSampler', unit - GL.TEXTURE0, gl.getParameter(GL.SAMPLER_BINDING)]);
  return calls;
};

export const programBinding: StateReader = ({ gl }) => [['useProgram', gl.getParameter(GL.CURRENT_PROGRAM)]];

export const vertexArrayBinding: StateReader = (context) =>
  hasVertexArrays(context) ? [['bindVertexArray', context.gl.getParameter(GL.VERTEX_ARRAY_BINDING)]] : [];

export function hasVertexArrays(context: TrackedContext): boolean {
  return context.isWebGl2 || context.hasExtension('OES_vertex_array_object');
}

export function hasDivisors(context: TrackedContext): boolean {
  return context.isWebGl2 || context.hasExtension('ANGLE_instanced_arrays');
}

export function hasDrawBuffers(context: TrackedContext): boolean {
  return context.isWebGl2 || context.hasExtension('WEBGL_draw_buffers');
}

/** Of the bound vertex array. It changes the `ARRAY_BUFFER` binding when run. */
export function attributeState(context: TrackedContext, index: number): GlCall[] {
  const { gl } = context;
  const get = (name: number) => gl.getVertexAttrib(index, name);
  const buffer = get(GL.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
  const format = [index, get(GL.VERTEX_ATTRIB_ARRAY_SIZE), get(GL.VERTEX_ATTRIB_ARRAY_TYPE)];
  const offset = buffer ? gl.getVertexAttribOffset(index, GL.VERTEX_ATTRIB_ARRAY_POINTER) : 0;
  const layout = [get(GL.VERTEX_ATTRIB_ARRAY_STRIDE), offset];
  const calls: GlCall[] = [
    ['bindBuffer', GL.ARRAY_BUFFER, buffer],
    context.isWebGl2 && get(GL.VERTEX_ATTRIB_ARRAY_INTEGER)
      ? ['vertexAttribIPointer', ...format, ...layout]
      : ['vertexAttribPointer', ...format, get(GL.VERTEX_ATTRIB_ARRAY_NORMALIZED), ...layout],
    [get(GL.VERTEX_ATTRIB_ARRAY_ENABLED) ? 'enableVertexAttribArray' : 'disableVertexAttribArray', index],
  ];
  if (hasDivisors(context)) calls.push(['vertexAttribDivisor', index, get(GL.VERTEX_ATTRIB_ARRAY_DIVISOR)]);
  return calls;
}

export function attributeIndices({ gl }: TrackedContext): number[] {
  return range(gl.getParameter(GL.MAX_VERTEX_ATTRIBS));
}

/** Of the bound vertex array, leaving out attributes that were never used. */
export const vertexArrayState: StateReader = (context) => {
  const { gl } = context;
  const signs = [GL.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, GL.VERTEX_ATTRIB_ARRAY_ENABLED];
  const isUsed = (index: number) =>
    signs.some((name) => gl.getVertexAttrib(index, name)) ||
    (hasDivisors(context) && gl.getVertexAttrib(index, GL.VERTEX_ATTRIB_ARRAY_DIVISOR));
  return [
    ...attributeIndices(context).flatMap((index) => (isUsed(index) ? attributeState(context, index) : [])),
    ['bindBuffer', GL.ELEMENT_ARRAY_BUFFER, boundTo(context, GL.ELEMENT_ARRAY_BUFFER)],
  ];
};

/** The uniform or transform feedback buffers bound by index. */
export function indexedBindings({ gl }: TrackedContext, kind: 'UNIFORM' | 'TRANSFORM_FEEDBACK'): GlCall[] {
  const limit = kind === 'UNIFORM' ? GL.MAX_UNIFORM_BUFFER_BINDINGS : GL.MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS;
  return range(gl.getParameter(limit)).flatMap((index): GlCall[] => {
    const get = (field: 'BINDING' | 'START' | 'SIZE') => gl.getIndexedParameter(GL[`${kind}_BUFFER_${field}`], index);
    const buffer = get('BINDING');
    if (!buffer) return [];
    const place = [GL[`${kind}_BUFFER`], index, buffer];
    return [get('SIZE') > 0 ? ['bindBufferRange', ...place, get('START'), get('SIZE')] : ['bindBufferBase', ...place]];
  });
}

export function isFeedbackRunning({ gl, isWebGl2 }: TrackedContext): boolean {
  return isWebGl2 && gl.getParameter(GL.TRANSFORM_FEEDBACK_ACTIVE) && !gl.getParameter(GL.TRANSFORM_FEEDBACK_PAUSED);
}

/** Of the bound framebuffer, or of the canvas. */
export function drawAndReadBuffers(context: TrackedContext): GlCall[] {
  const { gl } = context;
  if (!hasDrawBuffers(context)) return [];
  const count = boundTo(context, GL.FRAMEBUFFER) ? gl.getParameter(GL.MAX_DRAW_BUFFERS) : 1;
  const buffers = range(count).map((index): number => gl.getParameter(GL.DRAW_BUFFER0 + index));
  const used = buffers.slice(0, Math.max(1, buffers.findLastIndex((buffer) => buffer !== GL.NONE) + 1));
  const calls: GlCall[] = [['drawBuffers', Uint32Array.from(used)]];
  if (context.isWebGl2) calls.push(['readBuffer', gl.getParameter(GL.READ_BUFFER)]);
  return calls;
}

/** Runs the recorder's own GL work, and then puts back the parts of the state that it may have changed. */
export function preserving<T>(context: TrackedContext, parts: readonly StateReader[], work: () => T): T {
  const saved = parts.flatMap((part) => part(context));
  try {
    return work();
  } finally {
    for (const call of saved) context.run(call);
    context.takeOwnErrors();
  }
}

/** Active transform feedback forbids changing programs, and bound feedback buffers cannot be read. */
export function withoutFeedback<T>(context: TrackedContext, work: () => T): T {
  const { gl } = context;
  if (!context.isWebGl2) return work();
  const isRunning = isFeedbackRunning(context);
  const bound = gl.getParameter(GL.TRANSFORM_FEEDBACK_BINDING);
  const empty = gl.createTransformFeedback();
  if (isRunning) gl.pauseTransformFeedback();
  gl.bindTransformFeedback(GL.TRANSFORM_FEEDBACK, empty);
  try {
    return work();
  } finally {
    gl.bindTransformFeedback(GL.TRANSFORM_FEEDBACK, bound);
    if (isRunning) gl.resumeTransformFeedback();
    gl.deleteTransformFeedback(empty);
  }
}
