import type { Body, Input, Shader, Statement } from '../ir.ts';
import type { ProgramCode } from '../program.ts';
import { forEachStatement } from '../walk.ts';
import { Allowance } from './allowance.ts';
import { totalCost } from './cost.ts';
import { removeDeadCode } from './dead-code.ts';
import { simplify } from './simplify.ts';
import { simplifyStructure } from './structure.ts';
import { splittableArrays } from './variable-state.ts';

export interface OptimizeOptions {
  /** Stops after this many rewrites, so that a wrong one can be found by bisection. */
  readonly rewrites?: number;
}

export interface OptimizedCode extends ProgramCode {
  /** How many rewrites were made, and the name of the last. */
  readonly rewrites: { readonly count: number; readonly last: string | undefined };
}

/** V8 compiles functions of up to about this many operations quickly and well. */
const PREFERRED_COST = 5000;
/** What a shader that is larger already may still spend on unrolling. */
const LEAST_UNROLL_BUDGET = 500;

function contains(body: Body, op: Statement['op']): boolean {
  let found = false;
  forEachStatement(body, (statement) => (found ||= statement.op === op));
  return found;
}

function optimizeShader({ stage, body: source }: Shader, allowance: Allowance): Shader {
  const round = (body: Body, unrollBudget?: number) =>
    removeDeadCode(simplify(simplifyStructure(body, allowance), allowance, unrollBudget), allowance);
  let body = round(source);
  // Loops are unrolled once they are clean, when their size is known. That may fix the indices of arrays.
  if (contains(body, 'loop')) body = round(body, Math.max(PREFERRED_COST - totalCost(body), LEAST_UNROLL_BUDGET));
  // Ifs that have lost dead code may now be small enough for selects.
  if (contains(body, 'if') || splittableArrays(body).size > 0) body = round(body);
  return { stage, body };
}

/**
 * Gives code that computes the same bits with less work. The argument is left as it is. Code that has been through here
 * comes back unchanged, so a replay can be handed code that was stopped part way.
 */
export function optimizeProgram(code: ProgramCode | OptimizedCode, options: OptimizeOptions = {}): OptimizedCode {
  if ('rewrites' in code) return code;
  const allowance = new Allowance(options.rewrites);
  const fragment = optimizeShader(code.fragment, allowance);

  const reads: Input[] = [];
  forEachStatement(fragment.body, (statement) => statement.op === 'varying' && reads.push(statement));
  const kept = [...new Set(reads.map(({ slot }) => slot))].toSorted((a, b) => a - b);
  const newSlots = new Map(kept.map((slot, index) => [slot, index]));
  // Nothing else has seen these statements yet, so they can be changed in place.
  for (const read of reads) Object.assign(read, { slot: newSlots.get(read.slot) });

  const vertexBody = code.vertex.body.flatMap((statement) => {
    if (statement.op !== 'output' || statement.target !== 'varying') return statement;
    const slot = newSlots.get(statement.slot);
    return slot === undefined ? [] : { ...statement, slot };
  });
  const vertex = optimizeShader({ stage: 'vertex', body: vertexBody }, allowance);
  const rewrites = { count: allowance.count, last: allowance.last };
  return { ...code, varyings: kept.map((slot) => code.varyings[slot]), vertex, fragment, rewrites };
}
