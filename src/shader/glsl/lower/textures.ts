import { constant } from '../../fold.ts';
import type { Sample } from '../../ir.ts';
import type { Vector } from '../../vector-math.ts';
import type { TextureFunction } from '../builtins/overloads.ts';
import { coordinateCount } from '../builtins/textures.ts';
import type { Type } from '../types.ts';
import type { Lowering } from './lowering.ts';

/** The arguments in the IR's order: the coordinates and reference, divided if projective, then the mode's own. */
function describeRead(lowering: Lowering, call: TextureFunction, args: readonly Vector[]) {
  const { sampler, mode, projective, offsetArgument } = call;
  const given = args[1];
  const wanted = given.slice(0, coordinateCount(sampler) + Number(sampler.texture.shadow));
  const coordinates = projective ? lowering.math.div(wanted, given.slice(-1)) : given;
  const detail = args.filter((_, i) => i >= 2 && i !== offsetArgument).flat();
  const baseLevel = mode === 'implicit' && lowering.shader!.unit.dialect.stage === 'vertex';
  const offset = offsetArgument === undefined ? [] : args[offsetArgument];
  return {
    type: mode === 'size' ? 'int' : sampler.texture.type,
    args: [...coordinates, ...(baseLevel ? [constant('float', 0)] : detail)],
    mode: baseLevel ? 'lod' : mode,
    offset: offset.map((value) => (value.op === 'constant' ? value.value : 0)),
  } satisfies Partial<Sample>;
}

export function lowerTextureCall(lowering: Lowering, call: TextureFunction, args: readonly Vector[], result: Type) {
  const { builder, math } = lowering;
  const read = describeRead(lowering, call, args);
  const sample = (sampler: number): Vector => {
    builder.nextGroup();
    return builder.sample({ ...read, sampler }, result.size);
  };
  const [[chosen]] = args;
  if (chosen.op === 'constant') return sample(chosen.value);

  // A loop index picks the sampler. Try each of this type; unrolling the loop leaves only the right one.
  const { kind, type, shadow } = call.sampler.texture;
  const texel = lowering.temporary(result, '(texel)');
  lowering.shader!.linkage.program.samplers.forEach((candidate, index) => {
    if (candidate.kind !== kind || candidate.type !== type || candidate.shadow !== shadow) return;
    builder.if(math.binary('eq', [chosen], index)[0], () => lowering.write(texel, sample(index)));
  });
  return lowering.read(texel);
}
