import type { BlendState, Color, ColorOutputState, DepthState, RasterState, Rect } from '../../frame/state.ts';
import type { StencilFace, StencilState, Viewport } from '../../frame/state.ts';

export const MOST_COLOR_OUTPUTS = 16;

/** Unlike the Frame, GL remembers the values of features that are switched off. */
export interface GlRaster extends Omit<RasterState, 'cull' | 'polygonOffset' | 'sampleCoverage'> {
  readonly culling: boolean;
  readonly cullFace: 'front' | 'back' | 'both';
  readonly offsetting: boolean;
  readonly offsettingLines: boolean;
  readonly polygonOffset: NonNullable<RasterState['polygonOffset']>;
  readonly covering: boolean;
  readonly sampleCoverage: NonNullable<RasterState['sampleCoverage']>;
}

/** The fixed-function state. Each part is immutable, and is replaced when it changes. */
export interface Pipeline {
  viewport: Viewport;
  scissor: { readonly test: boolean; readonly box: Rect };
  raster: GlRaster;
  depth: DepthState;
  stencil: StencilState;
  blend: BlendState;
  clear: { readonly color: Color; readonly depth: number; readonly stencil: number };
}

export function defaultPipeline(): Pipeline {
  const face: StencilFace = {
    compare: 'always',
    reference: 0,
    readMask: 255,
    writeMask: 255,
    fail: 'keep',
    depthFail: 'keep',
    pass: 'keep',
  };
  const replace = { operation: 'add', source: 'one', destination: 'zero' } as const;
  const output: ColorOutputState = { blend: false, color: replace, alpha: replace, mask: [true, true, true, true] };
  const box = { x: 0, y: 0, width: 0, height: 0 };
  return {
    viewport: { ...box, near: 0, far: 1, flipY: false, nearClip: -1 },
    scissor: { test: false, box },
    raster: {
      culling: false,
      cullFace: 'back',
      frontFace: 'ccw',
      offsetting: false,
      offsettingLines: false,
      polygonOffset: { factor: 0, units: 0, limit: 0 },
      wireframe: false,
      provoking: 'last',
      depthClamp: false,
      clipDistances: 0,
      lineWidth: 1,
      discard: false,
      alphaToCoverage: false,
      covering: false,
      sampleCoverage: { value: 1, invert: false },
    },
    depth: { test: false, write: true, compare: 'less' },
    stencil: { test: false, front: face, back: face },
    blend: { outputs: new Array<ColorOutputState>(MOST_COLOR_OUTPUTS).fill(output), constant: [0, 0, 0, 0] },
    clear: { color: [0, 0, 0, 0], depth: 1, stencil: 0 },
  };
}

const resolved = new WeakMap<GlRaster, RasterState>();

export function resolveRaster(raster: GlRaster): RasterState {
  let state = resolved.get(raster);
  if (!state) {
    const { culling, cullFace, offsetting, offsettingLines, polygonOffset, covering, sampleCoverage, ...rest } = raster;
    state = {
      ...rest,
      cull: culling ? cullFace : 'none',
      polygonOffset: (rest.wireframe ? offsettingLines : offsetting) ? polygonOffset : undefined,
      sampleCoverage: covering ? sampleCoverage : undefined,
    };
    resolved.set(raster, state);
  }
  return state;
}
