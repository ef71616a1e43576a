import { constant } from '../../fold.ts';
import type { BuiltinName, Output } from '../../ir.ts';
import { isAvailable, type Availability, type Dialect } from '../dialect.ts';
import { LIMITS } from '../fault.ts';
import type { VariableSymbol } from '../tree.ts';
import { arrayType, BOOL, FLOAT, INT, numericType, structType, UINT, type Type } from '../types.ts';

/** The `gl_Max…` and `gl_Min…` constants, for a device that is not described. */
const DEFAULT_CONSTANTS = {
  gl_MaxVertexAttribs: 16,
  gl_MaxVertexUniformVectors: 4096,
  gl_MaxVaryingVectors: 31,
  gl_MaxVertexOutputVectors: 32,
  gl_MaxFragmentInputVectors: 32,
  gl_MaxVertexTextureImageUnits: 32,
  gl_MaxCombinedTextureImageUnits: 64,
  gl_MaxTextureImageUnits: 32,
  gl_MaxFragmentUniformVectors: 4096,
  gl_MaxDrawBuffers: 8,
  gl_MinProgramTexelOffset: -8,
  gl_MaxProgramTexelOffset: 7,
  gl_MaxClipDistances: 8,
  gl_MaxCullDistances: 8,
  gl_MaxCombinedClipAndCullDistances: 8,
  gl_MaxDualSourceDrawBuffersEXT: 1,
  gl_MaxSamples: 4,
};

export type DeviceConstants = Partial<typeof DEFAULT_CONSTANTS>;

const VEC4 = numericType('float', 4);
const VERTEX = { stage: 'vertex' } as const;
const FRAGMENT = { stage: 'fragment' } as const;
const SAMPLES = { ...FRAGMENT, extension: 'GL_OES_sample_variables' } as const;
const DUAL_SOURCE = { ...FRAGMENT, version: 100, extension: 'GL_EXT_blend_func_extended' } as const;
const ONE_INT = arrayType(INT, 1, 0);
const DEPTH_RANGE = structType(
  'gl_DepthRangeParameters',
  ['near', 'far', 'diff'].map((name) => ({ name, type: FLOAT })),
  0,
);

interface BuiltinInput extends Availability {
  readonly type: Type;
  readonly sources: readonly BuiltinName[];
}

interface BuiltinOutput extends Availability {
  readonly type: Type;
  readonly target: Output['target'];
}

export const BUILTIN_INPUTS: ReadonlyMap<string, BuiltinInput> = new Map<string, BuiltinInput>([
  ['gl_VertexID', { ...VERTEX, version: 300, type: INT, sources: ['vertexId'] }],
  ['gl_InstanceID', { ...VERTEX, version: 300, type: INT, sources: ['instanceId'] }],
  ['gl_DrawID', { ...VERTEX, extension: 'GL_ANGLE_multi_draw', type: INT, sources: ['drawId'] }],
  ['gl_FragCoord', { ...FRAGMENT, type: VEC4, sources: ['fragCoordX', 'fragCoordY', 'fragCoordZ', 'fragCoordW'] }],
  ['gl_FrontFacing', { ...FRAGMENT, type: BOOL, sources: ['frontFacing'] }],
  ['gl_PointCoord', { ...FRAGMENT, type: numericType('float', 2), sources: ['pointCoordX', 'pointCoordY'] }],
  ['gl_ViewID_OVR', { extension: 'GL_OVR_multiview2', type: UINT, sources: ['viewId'] }],
  ['gl_SampleID', { ...SAMPLES, type: INT, sources: ['sampleId'] }],
  ['gl_SamplePosition', { ...SAMPLES, type: numericType('float', 2), sources: ['samplePositionX', 'samplePositionY'] }],
  ['gl_SampleMaskIn', { ...SAMPLES, type: ONE_INT, sources: ['sampleMask'] }],
  ['gl_NumSamples', { ...SAMPLES, type: INT, sources: ['sampleCount'] }],
  ['gl_DepthRange', { type: DEPTH_RANGE, sources: ['depthNear', 'depthFar'] }],
]);

export const BUILTIN_OUTPUTS: ReadonlyMap<string, BuiltinOutput> = new Map<string, BuiltinOutput>([
  ['gl_Position', { ...VERTEX, type: VEC4, target: 'position' }],
  ['gl_PointSize', { ...VERTEX, type: FLOAT, target: 'pointSize' }],
  ['gl_FragColor', { ...FRAGMENT, version: 100, type: VEC4, target: 'color' }],
  ['gl_FragData', { ...FRAGMENT, version: 100, type: VEC4, target: 'color' }],
  ['gl_FragDepth', { ...FRAGMENT, version: 300, type: FLOAT, target: 'depth' }],
  ['gl_FragDepthEXT', { ...FRAGMENT, extension: 'GL_EXT_frag_depth', type: FLOAT, target: 'depth' }],
  ['gl_SampleMask', { ...SAMPLES, type: ONE_INT, target: 'sampleMask' }],
  ['gl_SecondaryFragColorEXT', { ...DUAL_SOURCE, type: VEC4, target: 'secondColor' }],
  ['gl_SecondaryFragDataEXT', { ...DUAL_SOURCE, type: arrayType(VEC4, 1, 0), target: 'secondColor' }],
]);

/** These are varyings like any other, which the vertex shader also gives to the clipper. */
export const DISTANCES: ReadonlyMap<string, Output['target']> = new Map([
  ['gl_ClipDistance', 'clipDistance'],
  ['gl_CullDistance', 'cullDistance'],
]);
export const MOST_DISTANCES = 8;

export function builtinVariables(dialect: Dialect, device: DeviceConstants): VariableSymbol[] {
  const constants = { ...DEFAULT_CONSTANTS, ...device };
  const manyTargets = dialect.extensions.has('GL_EXT_draw_buffers');
  const drawBuffers = manyTargets ? Math.min(Math.max(constants.gl_MaxDrawBuffers, 1), LIMITS.drawBuffers) : 1;
  const symbols: VariableSymbol[] = [];
  for (const name of Object.keys(DEFAULT_CONSTANTS) as (keyof DeviceConstants)[]) {
    const value = [constant('int', constants[name])];
    symbols.push({ kind: 'variable', name, type: INT, line: 0, storage: 'const', writable: false, value });
  }
  for (const [name, builtin] of [...BUILTIN_INPUTS, ...BUILTIN_OUTPUTS]) {
    if (!isAvailable(builtin, dialect)) continue;
    const type = name === 'gl_FragData' ? arrayType(builtin.type, drawBuffers, 0) : builtin.type;
    symbols.push({ kind: 'variable', name, type, line: 0, storage: 'builtin', writable: 'target' in builtin });
  }
  return symbols;
}
