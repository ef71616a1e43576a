import type { Shader } from '../ir.ts';
import { ShaderError } from '../program.ts';

/** Sources are untrusted. Each limit is well above what browsers accept or real apps bring. */
export const LIMITS = {
  /** Tokens read and made by the preprocessor. */
  tokens: 2_000_000,
  tokenLength: 1024,
  /** Nesting of expressions, statements and macro arguments in the source. */
  nesting: 300,
  /** The same once functions are inlined, with each operator of a chain as a level and each loop as four more. */
  inlinedNesting: 400,
  structNesting: 16,
  members: 4096,
  overloads: 1000,
  /** Scalars in one variable, and in all of a program's uniforms. */
  scalars: 1 << 17,
  /** Statements and expressions once functions are inlined. */
  operations: 1_000_000,
  samplers: 256,
  blocks: 256,
  /** Scalars of all varyings, and of all attributes. */
  interfaceScalars: 1024,
  drawBuffers: 16,
} as const;

class Fault extends Error {
  constructor(
    reason: string,
    readonly line: number,
  ) {
    super(reason);
  }
}

export function fail(line: number, reason: string): never {
  throw new Fault(reason, line);
}

/** Runs a part of the compiler, and reports what it fails with as a `ShaderError` of this stage. */
export function inStage<T>(stage: Shader['stage'], work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Fault ? new ShaderError(error.message, stage, error.line) : error;
  }
}
