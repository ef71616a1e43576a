import type { Vector, VectorMath } from '../../vector-math.ts';
import type { Availability } from '../dialect.ts';
import type { Parameter } from '../tree.ts';
import { numericType, TYPE_KEYWORDS, type SamplerType, type Type } from '../types.ts';

/** Gives the result's scalars, followed by those of an `out` parameter. */
export type Formula = (math: VectorMath, ...args: Vector[]) => Vector;

export interface TextureFunction {
  readonly sampler: SamplerType;
  readonly mode: 'implicit' | 'bias' | 'lod' | 'grad' | 'fetch' | 'size';
  readonly projective: boolean;
  /** The position of the texel offset among the arguments. */
  readonly offsetArgument?: number;
}

/** One overload. */
export interface BuiltinFunction extends Availability {
  readonly name: string;
  readonly result: Type;
  readonly parameters: readonly Parameter[];
  readonly meaning: Formula | TextureFunction;
  /** Whether it reads a texture or neighbouring fragments, and so is never a constant expression. */
  readonly impure?: boolean;
}

const GENERIC = new Map([
  ['F', 'float'],
  ['I', 'int'],
  ['U', 'uint'],
  ['B', 'bool'],
] as const);

function typeNamed(word: string, size: number): Type {
  const scalar = GENERIC.get(word as 'F');
  return scalar ? numericType(scalar, size) : TYPE_KEYWORDS[300].get(word)!;
}

/**
 * The overloads of signatures such as `F: F float`, which is the result and then the parameters. F, I, U and B are
 * float, int, uint and bool vectors of one size, from `smallest` to 4; `&` marks an `out` parameter.
 */
export function overloads(
  name: string,
  signatures: string,
  meaning: Formula,
  traits: Availability & { impure?: boolean; smallest?: number } = {},
): BuiltinFunction[] {
  return signatures.split(', ').flatMap((signature) => {
    const [result, ...words] = signature.split(/:? /);
    const sizes = /\b[FIUB]\b/.test(signature) ? [1, 2, 3, 4].slice((traits.smallest ?? 1) - 1) : [1];
    return sizes.map((size) => {
      const parameters = words.map((word): Parameter => {
        return { type: typeNamed(word.replace('&', ''), size), direction: word.startsWith('&') ? 'out' : 'in' };
      });
      return { ...traits, name, result: typeNamed(result, size), parameters, meaning };
    });
  });
}
