import { INTERPOLATION_FUNCTIONS } from './interpolation.ts';
import { MATHS_FUNCTIONS } from './maths.ts';
import { MATRIX_FUNCTIONS } from './matrices.ts';
import type { BuiltinFunction } from './overloads.ts';
import { TEXTURE_FUNCTIONS } from './textures.ts';

const BY_NAME = new Map<string, BuiltinFunction[]>();
for (const overload of [...MATHS_FUNCTIONS, ...MATRIX_FUNCTIONS, ...TEXTURE_FUNCTIONS, ...INTERPOLATION_FUNCTIONS]) {
  BY_NAME.set(overload.name, [...(BY_NAME.get(overload.name) ?? []), overload]);
}

/** Every built-in function's overloads, in all versions and stages. */
export const BUILTIN_FUNCTIONS: ReadonlyMap<string, readonly BuiltinFunction[]> = BY_NAME;
