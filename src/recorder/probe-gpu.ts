import { GL, type GlEnumName } from '../container/gl-enums.ts';
import type { ContextInfo } from '../container/manifest.ts';
import { withoutHooks } from './idle/hooks.ts';
import { activity } from './idle/track.ts';
import { bindCorners, buildProgram, COVERING_TRIANGLE } from './readback/build-program.ts';
import { range } from './snapshot/state.ts';

export type GpuTraits = Pick<ContextInfo, 'renderer' | 'vendor' | 'limits' | 'measured'>;

const EXTENSION_LIMITS: readonly (readonly [extension: string, limit: GlEnumName])[] = [
  ['EXT_texture_filter_anisotropic', 'MAX_TEXTURE_MAX_ANISOTROPY_EXT'],
  ['WEBGL_draw_buffers', 'MAX_DRAW_BUFFERS'],
  ['WEBGL_draw_buffers', 'MAX_COLOR_ATTACHMENTS'],
  ['OVR_multiview2', 'MAX_VIEWS_OVR'],
  ['WEBGL_blend_func_extended', 'MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL'],
  ['WEBGL_clip_cull_distance', 'MAX_CLIP_DISTANCES_WEBGL'],
  ['WEBGL_clip_cull_distance', 'MAX_CULL_DISTANCES_WEBGL'],
  ['WEBGL_clip_cull_distance', 'MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL'],
  ['OES_shader_multisample_interpolation', 'MIN_FRAGMENT_INTERPOLATION_OFFSET_OES'],
  ['OES_shader_multisample_interpolation', 'MAX_FRAGMENT_INTERPOLATION_OFFSET_OES'],
  ['OES_shader_multisample_interpolation', 'FRAGMENT_INTERPOLATION_OFFSET_BITS_OES'],
];

/** Pixels each way, and so the most subpixel bits that can be told apart. */
const SIZE = 8;
/** Making one more than this costs the page its oldest. */
const MOST_CONTEXTS = 16;

const known = new Map<string, GpuTraits | undefined>();

/** What takes extensions or draws to find out is asked of a context of the recorder's own, on the same GPU. */
export function probeGpu(api: ContextInfo['api'], powerPreference?: WebGLPowerPreference): GpuTraits | undefined {
  const key = `${api} ${powerPreference}`;
  if (!known.has(key) && activity.contexts < MOST_CONTEXTS) {
    withoutHooks(() => {
      const canvas = new OffscreenCanvas(SIZE, SIZE);
      const gl = canvas.getContext(api, { powerPreference, antialias: false }) as WebGLRenderingContext | null;
      known.set(key, gl ? traitsOf(gl, api) : undefined);
      gl?.getExtension('WEBGL_lose_context')?.loseContext();
    });
  }
  return known.get(key);
}

function traitsOf(gl: WebGLRenderingContext, api: ContextInfo['api']): GpuTraits {
  const isUnmasked = Boolean(gl.getExtension('WEBGL_debug_renderer_info'));
  const offered = EXTENSION_LIMITS.filter(([extension]) => gl.getExtension(extension));
  return {
    renderer: String(gl.getParameter(isUnmasked ? GL.UNMASKED_RENDERER_WEBGL : GL.RENDERER)),
    vendor: String(gl.getParameter(isUnmasked ? GL.UNMASKED_VENDOR_WEBGL : GL.VENDOR)),
    limits: Object.fromEntries(offered.map(([, limit]) => [limit, Number(gl.getParameter(GL[limit]))])),
    measured: { subpixelBits: measureSubpixelBits(gl), derivatives: measureDerivatives(gl, api) },
  };
}

/** Draws triangles, and gives the red of the first pixel of each row. */
function drawColumn(gl: WebGLRenderingContext, fragmentSource: string, corners: readonly number[]): number[] {
  gl.useProgram(buildProgram(gl, fragmentSource));
  bindCorners(gl, corners);
  gl.clear(GL.COLOR_BUFFER_BIT);
  gl.drawArrays(GL.TRIANGLES, 0, corners.length / 2);
  const rgba = new Uint8Array(4 * SIZE);
  gl.readPixels(0, 0, 1, SIZE, GL.RGBA, GL.UNSIGNED_BYTE, rgba);
  return range(SIZE).map((row) => rgba[4 * row]);
}

/**
 * `SUBPIXEL_BITS` says 4 on GPUs that have 8. In row k, a left edge lies 0.75 × 2^-k pixels past a pixel's centre.
 * With fewer than k bits it snaps back onto the centre, and covers the pixel.
 */
function measureSubpixelBits(gl: WebGLRenderingContext): number {
  const corners = range(SIZE).flatMap((row) => {
    const left = 0.5 + 0.75 * 2 ** -(row + 1);
    return [left, row, SIZE, row, left, row + 1].map((pixels) => (2 * pixels) / SIZE - 1);
  });
  return drawColumn(gl, 'void main() { gl_FragColor = vec4(1); }', corners).filter((red) => red === 0).length;
}

/** The slope in x differs between the two rows of a quad. Coarse derivatives give both rows the same one. */
function measureDerivatives(gl: WebGLRenderingContext, api: ContextInfo['api']): 'coarse' | 'fine' {
  if (api === 'webgl') gl.getExtension('OES_standard_derivatives');
  const header =
    api === 'webgl'
      ? '#extension GL_OES_standard_derivatives : enable\n#define color gl_FragColor'
      : '#version 300 es\nout highp vec4 color;';
  const source = `${header}
    void main() {
      highp vec2 place = mod(floor(gl_FragCoord.xy), 2.0);
      color = vec4(0.5 * dFdx(place.x * (place.y + 1.0)));
    }`;
  const [lower, upper] = drawColumn(gl, source, COVERING_TRIANGLE);
  return lower === upper ? 'coarse' : 'fine';
}
