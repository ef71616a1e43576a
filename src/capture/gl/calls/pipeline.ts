import { GL, enumName } from '../../../container/gl-enums.ts';
import type { StateKey } from '../../../frame/commands.ts';
import type { ColorOutputState, StencilFace } from '../../../frame/state.ts';
import type { GlContext, Handlers } from '../context.ts';
import { BLEND_FACTORS, BLEND_OPERATIONS, COMPARISONS, FACES, STENCIL_ACTIONS, WINDINGS } from '../enums.ts';
import { Rejection } from '../errors.ts';
import { stateKey } from '../keys.ts';
import type { GlRaster, Pipeline } from '../pipeline.ts';
import { patched } from '../sharing.ts';

type Four<Item> = [Item, Item, Item, Item];

const FLOAT_TARGETS = /_(color_buffer|texture)_(half_)?float$/;

const clamp = (value: number, max: number) => Math.min(Math.max(value || 0, 0), max);

function update<Part extends keyof Pipeline>(
  gl: GlContext,
  key: StateKey,
  part: Part,
  changes: Partial<Pipeline[Part]>,
) {
  const next = patched(gl.pipeline[part], changes);
  gl.sets(key, next !== gl.pipeline[part]);
  gl.pipeline[part] = next;
}

function updateStencil(gl: GlContext, key: StateKey, face: number, changes: Partial<StencilFace>): void {
  const faces = FACES.read(face);
  const { front, back } = gl.pipeline.stencil;
  update(gl, key, 'stencil', {
    front: faces === 'back' ? front : patched(front, changes),
    back: faces === 'front' ? back : patched(back, changes),
  });
}

/** Changes one colour output, or all of them if `index` is undefined. */
function updateOutputs(
  gl: GlContext,
  key: StateKey,
  index: number | undefined,
  changes: (output: ColorOutputState) => Partial<ColorOutputState>,
): void {
  const before = gl.pipeline.blend.outputs;
  const outputs = [...before];
  before.forEach((output, i) => {
    if (index === undefined && output === before[i - 1]) outputs[i] = outputs[i - 1];
    else if (index === undefined || index === i) outputs[i] = patched(output, changes(output));
  });
  update(gl, key, 'blend', { outputs });
}

function setBlendFactors(gl: GlContext, index: number | undefined, enums: Four<number>): void {
  const [source, destination, sourceAlpha, destinationAlpha] = enums.map((factor) => BLEND_FACTORS.read(factor));
  updateOutputs(gl, stateKey('blendFunc'), index, ({ color, alpha }) => ({
    color: { ...color, source, destination },
    alpha: { ...alpha, source: sourceAlpha, destination: destinationAlpha },
  }));
}

function setBlendOperations(gl: GlContext, index: number | undefined, rgb: number, a: number): void {
  updateOutputs(gl, stateKey('blendEquation'), index, ({ color, alpha }) => ({
    color: { ...color, operation: BLEND_OPERATIONS.read(rgb) },
    alpha: { ...alpha, operation: BLEND_OPERATIONS.read(a) },
  }));
}

const RASTER_SWITCHES: Record<number, keyof GlRaster | undefined> = {
  [GL.CULL_FACE]: 'culling',
  [GL.POLYGON_OFFSET_FILL]: 'offsetting',
  [GL.POLYGON_OFFSET_LINE_WEBGL]: 'offsettingLines',
  [GL.DEPTH_CLAMP_EXT]: 'depthClamp',
  [GL.SAMPLE_COVERAGE]: 'covering',
  [GL.SAMPLE_ALPHA_TO_COVERAGE]: 'alphaToCoverage',
  [GL.RASTERIZER_DISCARD]: 'discard',
};

function setCapability(gl: GlContext, capability: number, on: boolean, index?: number): void {
  const key = stateKey('capability', capability & 0xffff);
  const rasterSwitch = RASTER_SWITCHES[capability];
  if (rasterSwitch) return update(gl, key, 'raster', { [rasterSwitch]: on });
  if (capability >= GL.CLIP_DISTANCE0_WEBGL && capability <= GL.CLIP_DISTANCE7_WEBGL) {
    const [before, bit] = [gl.pipeline.raster.clipDistances, 1 << (capability - GL.CLIP_DISTANCE0_WEBGL)];
    return update(gl, key, 'raster', { clipDistances: on ? before | bit : before & ~bit });
  }
  switch (capability) {
    case GL.BLEND:
      return updateOutputs(gl, key, index, () => ({ blend: on }));
    case GL.DEPTH_TEST:
      return update(gl, key, 'depth', { test: on });
    case GL.STENCIL_TEST:
      return update(gl, key, 'stencil', { test: on });
    case GL.SCISSOR_TEST:
      return update(gl, key, 'scissor', { test: on });
    case GL.DITHER:
      return gl.setOther(key, on, true);
    default:
      gl.useFeature(enumName(capability), on);
      gl.setOther(key, on, false);
  }
}

function rect(x: number, y: number, width: number, height: number) {
  if (width < 0 || height < 0) throw new Rejection('its size is negative');
  return { x, y, width, height };
}

function stencilFuncSeparate(gl: GlContext, face: number, func: number, reference: number, mask: number): void {
  const changes = { compare: COMPARISONS.read(func), reference: clamp(reference, 255), readMask: mask & 255 };
  updateStencil(gl, stateKey('stencilFunc'), face, changes);
}

function stencilOpSeparate(gl: GlContext, face: number, ...actions: number[]): void {
  const [fail, depthFail, pass] = actions.map((action) => STENCIL_ACTIONS.read(action));
  updateStencil(gl, stateKey('stencilOp'), face, { fail, depthFail, pass });
}

function stencilMaskSeparate(gl: GlContext, face: number, mask: number): void {
  updateStencil(gl, stateKey('stencilMask'), face, { writeMask: mask & 255 });
}

function setColorMask(gl: GlContext, index: number | undefined, mask: Four<boolean>): void {
  updateOutputs(gl, stateKey('colorMask'), index, () => ({ mask }));
}

function polygonOffset(gl: GlContext, factor: number, units: number, limit = 0): void {
  update(gl, stateKey('polygonOffset'), 'raster', { polygonOffset: { factor, units, limit } });
}

/** WebGL 1 clamps the colour as it is set, until float targets are enabled. Float textures enable them too. */
function blendColor(gl: GlContext, ...color: Four<number>): void {
  const isKept = !gl.device.gles2 || gl.capabilities.extensions.some((name) => FLOAT_TARGETS.test(name));
  const constant = isKept ? color : (color.map((part) => clamp(part, 1)) as Four<number>);
  update(gl, stateKey('blendColor'), 'blend', { constant });
}

export const PIPELINE_CALLS: Handlers = {
  enable: (gl, capability: number) => setCapability(gl, capability, true),
  disable: (gl, capability: number) => setCapability(gl, capability, false),
  enableiOES: (gl, capability: number, index: number) => setCapability(gl, capability, true, index),
  disableiOES: (gl, capability: number, index: number) => setCapability(gl, capability, false, index),
  hint: (gl, target: number, mode: number) => gl.setOther(stateKey('option', target & 0xffff), mode, GL.DONT_CARE),

  viewport(gl, x: number, y: number, width: number, height: number) {
    const [maxWidth = Infinity, maxHeight = Infinity] = [gl.device.limits.MAX_VIEWPORT_DIMS].flat();
    update(gl, stateKey('viewport'), 'viewport', rect(x, y, Math.min(width, maxWidth), Math.min(height, maxHeight)));
  },
  depthRange: (gl, near: number, far: number) =>
    update(gl, stateKey('depthRange'), 'viewport', { near: clamp(near, 1), far: clamp(far, 1) }),
  scissor: (gl, ...box: Four<number>) => update(gl, stateKey('scissor'), 'scissor', { box: rect(...box) }),

  cullFace: (gl, face: number) => update(gl, stateKey('cullFace'), 'raster', { cullFace: FACES.read(face) }),
  frontFace: (gl, mode: number) => update(gl, stateKey('frontFace'), 'raster', { frontFace: WINDINGS.read(mode) }),
  lineWidth: (gl, lineWidth: number) => update(gl, stateKey('lineWidth'), 'raster', { lineWidth }),
  polygonOffset,
  polygonOffsetClampEXT: polygonOffset,
  sampleCoverage: (gl, value: number, invert: boolean) =>
    update(gl, stateKey('sampleCoverage'), 'raster', { sampleCoverage: { value: clamp(value, 1), invert } }),

  depthFunc: (gl, func: number) => update(gl, stateKey('depthFunc'), 'depth', { compare: COMPARISONS.read(func) }),
  depthMask: (gl, write: boolean) => update(gl, stateKey('depthMask'), 'depth', { write }),

  stencilFuncSeparate,
  stencilOpSeparate,
  stencilMaskSeparate,
  stencilFunc: (gl, ...args: [number, number, number]) => stencilFuncSeparate(gl, GL.FRONT_AND_BACK, ...args),
  stencilOp: (gl, ...actions: number[]) => stencilOpSeparate(gl, GL.FRONT_AND_BACK, ...actions),
  stencilMask: (gl, mask: number) => stencilMaskSeparate(gl, GL.FRONT_AND_BACK, mask),

  blendColor,
  blendFunc: (gl, from: number, to: number) => setBlendFactors(gl, undefined, [from, to, from, to]),
  blendFunciOES: (gl, index: number, from: number, to: number) => setBlendFactors(gl, index, [from, to, from, to]),
  blendFuncSeparate: (gl, ...factors: Four<number>) => setBlendFactors(gl, undefined, factors),
  blendFuncSeparateiOES: (gl, index: number, ...factors: Four<number>) => setBlendFactors(gl, index, factors),
  blendEquation: (gl, mode: number) => setBlendOperations(gl, undefined, mode, mode),
  blendEquationiOES: (gl, index: number, mode: number) => setBlendOperations(gl, index, mode, mode),
  blendEquationSeparate: (gl, rgb: number, alpha: number) => setBlendOperations(gl, undefined, rgb, alpha),
  blendEquationSeparateiOES: setBlendOperations,
  colorMask: (gl, ...mask: Four<boolean>) => setColorMask(gl, undefined, mask),
  colorMaskiOES: (gl, index: number, ...mask: Four<boolean>) => setColorMask(gl, index, mask),

  clearColor: (gl, ...color: Four<number>) => update(gl, stateKey('clearColor'), 'clear', { color }),
  clearDepth: (gl, depth: number) => update(gl, stateKey('clearDepth'), 'clear', { depth: clamp(depth, 1) }),
  clearStencil: (gl, stencil: number) => update(gl, stateKey('clearStencil'), 'clear', { stencil: stencil & 255 }),

  clipControlEXT(gl, origin: number, depth: number) {
    const changes = { flipY: origin === GL.UPPER_LEFT_EXT, nearClip: depth === GL.ZERO_TO_ONE_EXT ? 0 : -1 } as const;
    update(gl, stateKey('clipControlEXT'), 'viewport', changes);
  },
  polygonModeWEBGL: (gl, _face: number, mode: number) =>
    update(gl, stateKey('polygonModeWEBGL'), 'raster', { wireframe: mode === GL.LINE_WEBGL }),
  provokingVertexWEBGL(gl, mode: number) {
    const provoking = mode === GL.FIRST_VERTEX_CONVENTION_WEBGL ? 'first' : 'last';
    update(gl, stateKey('provokingVertexWEBGL'), 'raster', { provoking });
  },
};
