import type { Availability } from '../dialect.ts';
import { FLOAT, INT, numericType, SAMPLERS, type SamplerType, type Type } from '../types.ts';
import type { BuiltinFunction, TextureFunction } from './overloads.ts';

type Form = Omit<TextureFunction, 'offsetArgument'> & { readonly offset: boolean };

/** Coordinates that address a texel, the layer included. */
export const coordinateCount = ({ texture }: SamplerType) => (texture.kind === '2d' ? 2 : 3);

/** Whether GLSL ES 3.00 has this combination (section 8.8). */
function exists({ sampler, mode, projective, offset }: Form): boolean {
  const { kind, shadow } = sampler.texture;
  if (mode === 'size') return !projective && !offset;
  if (mode === 'fetch') return !projective && !shadow && kind !== 'cube';
  if (kind === 'cube') return !projective && !offset && !(shadow && mode === 'lod');
  if (kind === 'array') return !projective && (!shadow || mode === 'grad' || (mode === 'implicit' && !offset));
  return true;
}

function coordinateTypes({ sampler, mode, projective }: Form): Type[] {
  const count = coordinateCount(sampler) + Number(sampler.texture.shadow);
  if (mode === 'size') return [INT];
  if (!projective) return [numericType(mode === 'fetch' ? 'int' : 'float', count)];
  return (count === 2 ? [3, 4] : [4]).map((size) => numericType('float', size));
}

function overloadsOf(name: string, form: Form, availability: Availability): BuiltinFunction[] {
  const { sampler, mode, projective, offset } = form;
  const { kind, type, shadow } = sampler.texture;
  const axes = kind === '2d' || kind === 'array' ? 2 : 3;
  const gradient = numericType('float', axes);
  const detail = { implicit: [], bias: [], size: [], lod: [FLOAT], fetch: [INT], grad: [gradient, gradient] }[mode];
  const rest = [...detail, ...(offset ? [numericType('int', axes)] : []), ...(mode === 'bias' ? [FLOAT] : [])];
  const sizeType = numericType('int', kind === '2d' || kind === 'cube' ? 2 : 3);
  return coordinateTypes(form).map((coordinates) => ({
    ...availability,
    stage: mode === 'bias' ? 'fragment' : availability.stage,
    name,
    result: mode === 'size' ? sizeType : numericType(type, shadow ? 1 : 4),
    parameters: [sampler, coordinates, ...rest].map((parameter) => ({ type: parameter, direction: 'in' })),
    meaning: { sampler, mode, projective, offsetArgument: offset ? 2 + detail.length : undefined },
    impure: true,
  }));
}

const MODE_SUFFIXES = { implicit: '', bias: '', lod: 'Lod', grad: 'Grad', fetch: 'Fetch', size: 'Size' } as const;

function functionsOf(form: Form): BuiltinFunction[] {
  const { sampler, mode, projective, offset } = form;
  const suffix = `${projective ? 'Proj' : ''}${MODE_SUFFIXES[mode]}${offset ? 'Offset' : ''}`;
  const current = overloadsOf(`${mode === 'fetch' ? 'texel' : 'texture'}${suffix}`, form, { version: 300 });
  const inVersion100 = sampler.name === 'sampler2D' || sampler.name === 'samplerCube';
  if (!inVersion100 || offset || mode === 'fetch' || mode === 'size') return current;

  const name = sampler.name.replace('sampler', 'texture') + suffix;
  const explicit = mode === 'lod' || mode === 'grad';
  return [
    ...current,
    ...(mode === 'grad' ? [] : overloadsOf(name, form, { version: 100, stage: explicit ? 'vertex' : undefined })),
    ...(explicit ? overloadsOf(`${name}EXT`, form, { extension: 'GL_EXT_shader_texture_lod' }) : []),
  ];
}

export const TEXTURE_FUNCTIONS: readonly BuiltinFunction[] = SAMPLERS.flatMap((sampler) =>
  (['implicit', 'bias', 'lod', 'grad', 'fetch', 'size'] as const).flatMap((mode) =>
    [false, true].flatMap((projective) => [false, true].map((offset) => ({ sampler, mode, projective, offset }))),
  ),
)
  .filter(exists)
  .flatMap(functionsOf);
