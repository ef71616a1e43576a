import { GL, type GlEnumName } from '../container/gl-enums.ts';
import type { ContextInfo } from '../container/manifest.ts';
import type { TrackedContext } from './idle/context.ts';
import { probeGpu } from './probe-gpu.ts';
import { framebufferBindings, preserving } from './snapshot/state.ts';

const NAMES = Object.keys(GL) as GlEnumName[];
const FIRST_OF_WEBGL2 = NAMES.indexOf('READ_BUFFER');
const IS_LIMIT = /^(MAX|MIN|ALIASED)_(?!.*(EXT|OES|OVR|WEBGL)$)|^SUBPIXEL_BITS$|^UNIFORM_BUFFER_OFFSET_ALIGNMENT$/;
const PRECISIONS = ['LOW_FLOAT', 'MEDIUM_FLOAT', 'HIGH_FLOAT', 'LOW_INT', 'MEDIUM_INT', 'HIGH_INT'] as const;

export function describeContext(context: TrackedContext): ContextInfo {
  const { gl, app, isWebGl2 } = context;
  const given = gl.getContextAttributes() ?? {};
  const limits: ContextInfo['limits'] = {};
  for (const name of NAMES.slice(0, isWebGl2 ? undefined : FIRST_OF_WEBGL2).filter((each) => IS_LIMIT.test(each))) {
    const value = gl.getParameter(GL[name]);
    if (value !== null) limits[name] = typeof value === 'number' ? value : Array.from<number>(value);
  }
  const precisions: ContextInfo['precisions'] = {};
  for (const stage of ['VERTEX_SHADER', 'FRAGMENT_SHADER'] as const) {
    for (const name of PRECISIONS) {
      const { rangeMin = 0, rangeMax = 0, precision = 0 } = gl.getShaderPrecisionFormat(GL[stage], GL[name]) ?? {};
      precisions[`${stage}.${name}`] = { rangeMin, rangeMax, precision };
    }
  }
  const drawingBuffer = preserving(context, [framebufferBindings], () => {
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    const get = (name: number): number => gl.getParameter(name) ?? 0;
    return {
      redBits: get(GL.RED_BITS),
      greenBits: get(GL.GREEN_BITS),
      blueBits: get(GL.BLUE_BITS),
      alphaBits: get(GL.ALPHA_BITS),
      depthBits: get(GL.DEPTH_BITS),
      stencilBits: get(GL.STENCIL_BITS),
      samples: get(GL.SAMPLES),
      colorSpace: app.drawingBufferColorSpace ?? 'srgb',
    };
  });
  const api = isWebGl2 ? 'webgl2' : 'webgl';
  const traits = probeGpu(api, given.powerPreference);
  return {
    api,
    renderer: traits?.renderer ?? String(gl.getParameter(GL.RENDERER)),
    vendor: traits?.vendor ?? String(gl.getParameter(GL.VENDOR)),
    attributes: {
      alpha: Boolean(given.alpha),
      depth: Boolean(given.depth),
      stencil: Boolean(given.stencil),
      antialias: Boolean(given.antialias),
      premultipliedAlpha: Boolean(given.premultipliedAlpha),
      preserveDrawingBuffer: Boolean(given.preserveDrawingBuffer),
    },
    drawingBuffer,
    extensions: gl.getSupportedExtensions() ?? [],
    limits: { ...traits?.limits, ...limits },
    precisions,
    measured: traits?.measured,
  };
}
