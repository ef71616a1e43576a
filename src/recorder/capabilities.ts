import { GL, type GlEnumName } from '../container/gl-enums.ts';
import type { ContextInfo } from '../container/manifest.ts';
import type { TrackedContext } from './idle/context.ts';
import { withoutHooks } from './idle/hooks.ts';
import { framebufferBindings, preserving } from './snapshot/state.ts';

const NAMES = Object.keys(GL) as GlEnumName[];
const FIRST_OF_WEBGL2 = NAMES.indexOf('READ_BUFFER');
const IS_LIMIT = /^(MAX|MIN|ALIASED)_(?!.*(EXT|OVR|WEBGL)$)|^SUBPIXEL_BITS$|^UNIFORM_BUFFER_OFFSET_ALIGNMENT$/;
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
  const { renderer, vendor, extensionLimits } = askSecondContext(context, given);
  return {
    api: isWebGl2 ? 'webgl2' : 'webgl',
    renderer,
    vendor,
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
    limits: { ...extensionLimits, ...limits },
    precisions,
  };
}

const EXTENSION_LIMITS: readonly (readonly [extension: string, limit: GlEnumName])[] = [
  ['EXT_texture_filter_anisotropic', 'MAX_TEXTURE_MAX_ANISOTROPY_EXT'],
  ['WEBGL_draw_buffers', 'MAX_DRAW_BUFFERS'],
  ['WEBGL_draw_buffers', 'MAX_COLOR_ATTACHMENTS'],
  ['OVR_multiview2', 'MAX_VIEWS_OVR'],
];

/** These answers need extensions, which must not be enabled on the app's context. */
function askSecondContext(context: TrackedContext, { powerPreference }: WebGLContextAttributes) {
  return withoutHooks(() => {
    const second = new OffscreenCanvas(1, 1).getContext(context.isWebGl2 ? 'webgl2' : 'webgl', { powerPreference });
    const gl = second as WebGLRenderingContext | null;
    const isUnmasked = Boolean(gl?.getExtension('WEBGL_debug_renderer_info'));
    const ask = (name: number) => String((gl ?? context.gl).getParameter(name));
    const offered = EXTENSION_LIMITS.filter(([extension]) => gl?.getExtension(extension));
    const answers = {
      renderer: ask(isUnmasked ? GL.UNMASKED_RENDERER_WEBGL : GL.RENDERER),
      vendor: ask(isUnmasked ? GL.UNMASKED_VENDOR_WEBGL : GL.VENDOR),
      extensionLimits: Object.fromEntries(offered.map(([, limit]) => [limit, Number(ask(GL[limit]))])),
    };
    gl?.getExtension('WEBGL_lose_context')?.loseContext();
    return answers;
  });
}
