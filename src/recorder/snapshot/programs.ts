import { enumName, GL } from '../../container/gl-enums.ts';
import type { GlCall, TrackedContext } from '../idle/context.ts';
import { linkedSources, rememberLocation } from '../idle/objects.ts';
import { range } from './state.ts';

/** Undefined for a program that was never linked. */
export function linkedProgramCall(context: TrackedContext, program: WebGLProgram): GlCall | undefined {
  const { gl } = context;
  const sources = linkedSources.get(program);
  if (!sources) return undefined;
  const linked = Boolean(gl.getProgramParameter(program, GL.LINK_STATUS));
  const indices = (name: number) => range(linked ? gl.getProgramParameter(program, name) : 0);
  const inWebGl2 = (name: number) => (context.isWebGl2 ? indices(name) : []);
  const attributes = indices(GL.ACTIVE_ATTRIBUTES)
    .map((index) => gl.getActiveAttrib(program, index)?.name ?? '')
    .filter((name) => !name.startsWith('gl_'));
  const varyings = inWebGl2(GL.TRANSFORM_FEEDBACK_VARYINGS).map(
    (i) => gl.getTransformFeedbackVarying(program, i)?.name,
  );
  return [
    'linkedProgram',
    program,
    sources.vertex,
    sources.fragment,
    linked,
    gl.getProgramInfoLog(program) ?? '',
    attributes,
    Int32Array.from(attributes, (name) => gl.getAttribLocation(program, name)),
    inWebGl2(GL.ACTIVE_UNIFORM_BLOCKS).map((index) => gl.getActiveUniformBlockName(program, index)),
    varyings,
    varyings.length > 0 ? gl.getProgramParameter(program, GL.TRANSFORM_FEEDBACK_BUFFER_MODE) : GL.INTERLEAVED_ATTRIBS,
  ];
}

interface Uniform {
  /** Such as `FLOAT_VEC3`. */
  readonly type: string;
  /** One for each element of an array. */
  readonly locations: readonly WebGLUniformLocation[];
}

/** Members of blocks have no location, and are left out. */
function uniformsOf(context: TrackedContext, program: WebGLProgram): Uniform[] {
  const { gl } = context;
  if (!gl.getProgramParameter(program, GL.LINK_STATUS)) return [];
  return range(gl.getProgramParameter(program, GL.ACTIVE_UNIFORMS)).flatMap((index) => {
    const info = gl.getActiveUniform(program, index);
    const first = info && gl.getUniformLocation(program, info.name);
    if (!first) return [];
    rememberLocation(first, context, program, info.name);
    const element = (i: number) => gl.getUniformLocation(program, info.name.replace(/\[0\]$/, `[${i}]`)) ?? [];
    return { type: enumName(info.type), locations: [first, ...range(info.size).slice(1).flatMap(element)] };
  });
}

function blockBindingsOf({ gl, isWebGl2 }: TrackedContext, program: WebGLProgram): number[] {
  const count = isWebGl2 ? gl.getProgramParameter(program, GL.ACTIVE_UNIFORM_BLOCKS) : 0;
  return range(count).map((index) => gl.getActiveUniformBlockParameter(program, index, GL.UNIFORM_BLOCK_BINDING));
}

function uniformCall({ gl }: TrackedContext, program: WebGLProgram, { type, locations }: Uniform): GlCall {
  const values = locations.flatMap((location): number[] => {
    const value = gl.getUniform(program, location);
    return typeof value === 'object' && value !== null ? Array.from(value, Number) : [Number(value)];
  });
  const shape = /MAT(.+)/.exec(type)?.[1];
  if (shape) return [`uniformMatrix${shape}fv`, locations[0], false, Float32Array.from(values)];
  const size = /VEC(\d)/.exec(type)?.[1] ?? 1;
  if (type.startsWith('FLOAT')) return [`uniform${size}fv`, locations[0], Float32Array.from(values)];
  if (/^UNSIGNED_INT(_VEC|$)/.test(type)) return [`uniform${size}uiv`, locations[0], Uint32Array.from(values)];
  return [`uniform${size}iv`, locations[0], Int32Array.from(values)];
}

export function programDefinition(context: TrackedContext, program: WebGLProgram): GlCall[] {
  const link = context.gl.isProgram(program) ? linkedProgramCall(context, program) : undefined;
  if (!link) return [];
  const values = uniformsOf(context, program).map((uniform) => uniformCall(context, program, uniform));
  const blocks = blockBindingsOf(context, program).map((binding, index): GlCall => {
    return ['uniformBlockBinding', program, index, binding];
  });
  return [link, ...blocks, ...(values.length > 0 ? [['useProgram', program] as const, ...values] : [])];
}

/** Where a program's draws read from. */
export interface ProgramInputs {
  readonly textures: readonly { readonly unit: number; readonly target: number }[];
  readonly blockBindings: readonly number[];
}

export function programInputs(context: TrackedContext, program: WebGLProgram): ProgramInputs {
  const textures = uniformsOf(context, program)
    .filter(({ type }) => type.includes('SAMPLER'))
    .flatMap(({ type, locations }) =>
      locations.map((location) => ({ unit: context.gl.getUniform(program, location), target: targetOfSampler(type) })),
    );
  return { textures, blockBindings: blockBindingsOf(context, program) };
}

function targetOfSampler(type: string): number {
  if (type.includes('CUBE')) return GL.TEXTURE_CUBE_MAP;
  if (type.includes('ARRAY')) return GL.TEXTURE_2D_ARRAY;
  return type.includes('3D') ? GL.TEXTURE_3D : GL.TEXTURE_2D;
}
