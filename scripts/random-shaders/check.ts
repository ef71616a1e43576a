import { optimizeProgram } from '../../src/shader/passes/optimize.ts';
import type { ProgramCode } from '../../src/shader/program.ts';
import type { RandomShader } from './generate.ts';
import { drawOnOurGpu } from './our-gpu.ts';
import { shrink } from './shrink.ts';
import { SIDE, sourceOf, type Source, type Wrapping } from './source.ts';

/** What a shader drew, or why it could not be run. */
export type Outcome = number[] | string;

export type Optimizer = typeof optimizeProgram;

/** Something that a shader's optimised build must agree with. */
export interface Reference {
  readonly name: string;
  readonly wrapping: Wrapping;
  draw(source: Source): Promise<Outcome>;
}

function ours(source: Source, compile: (code: ProgramCode) => ProgramCode): Promise<Outcome> {
  return drawOnOurGpu(source, compile).catch(String);
}

/** The optimiser must keep every bit, even of what GLSL leaves undefined. */
export const UNOPTIMISED: Reference = {
  name: 'the unoptimised build',
  wrapping: 'wild',
  draw: (source) => ours(source, (code) => optimizeProgram(code, { rewrites: 0 })),
};

export interface Failure {
  /** `invalid`: the reference cannot run it. `error`: we cannot. */
  readonly kind: 'invalid' | 'error' | 'difference';
  readonly message: string;
}

function compare(expected: Outcome, actual: Outcome): Failure | undefined {
  if (typeof expected === 'string') return { kind: 'invalid', message: expected };
  if (typeof actual === 'string') return { kind: 'error', message: actual };
  const wrong = [...expected.keys()].filter((i) => expected[i] !== actual[i]);
  if (wrong.length === 0) return undefined;
  const lanes = new Set(wrong.map((i) => i >> 2));
  const message = `lane ${wrong[0] >> 2} gives ${actual[wrong[0]]} for ${expected[wrong[0]]}`;
  return { kind: 'difference', message: `${message}; ${lanes.size} of ${SIDE * SIDE} lanes differ` };
}

export async function check(shader: RandomShader, reference: Reference, optimize: Optimizer = optimizeProgram) {
  const source = sourceOf(shader, reference.wrapping);
  const [expected, actual] = await Promise.all([reference.draw(source), ours(source, optimize)]);
  return compare(expected, actual);
}

/** The first rewrite after which the shader is wrong. Undefined if it is wrong with none. */
async function firstWrongRewrite(source: Source, expected: Outcome, optimize: Optimizer) {
  let made = { count: 0, last: undefined as string | undefined };
  const failsAfter = async (rewrites: number) => {
    const actual = await ours(source, (code) => {
      const result = optimize(code, { rewrites });
      made = result.rewrites;
      return result;
    });
    return compare(expected, actual) !== undefined;
  };
  if (await failsAfter(0)) return undefined;
  // The optimiser may throw, so the number of its rewrites is not asked for but closed in on.
  let [right, wrong] = [0, 1];
  while (!(await failsAfter(wrong))) [right, wrong] = [wrong, 2 * wrong];
  while (wrong - right > 1) {
    const middle = (right + wrong) >> 1;
    if (await failsAfter(middle)) wrong = middle;
    else right = middle;
  }
  await failsAfter(wrong);
  return { number: wrong, name: made.count === wrong ? made.last : 'which throws' };
}

export interface Diagnosis {
  readonly shrunk: RandomShader;
  readonly failure: Failure;
  readonly rewrite: { readonly number: number; readonly name: string | undefined } | undefined;
}

/** Shrinks a shader that `check` has failed, and finds whether the optimiser is to blame. */
export async function diagnose(
  shader: RandomShader,
  failure: Failure,
  reference: Reference,
  optimize: Optimizer = optimizeProgram,
): Promise<Diagnosis> {
  if (failure.kind === 'invalid') return { shrunk: shader, failure, rewrite: undefined };
  const code = await shrink(shader.code, async (smaller) => {
    const found = await check({ ...shader, code: smaller }, reference, optimize);
    if (found?.kind !== failure.kind) return false;
    failure = found;
    return true;
  });
  const shrunk = { ...shader, code };
  const source = sourceOf(shrunk, reference.wrapping);
  return { shrunk, failure, rewrite: await firstWrongRewrite(source, await reference.draw(source), optimize) };
}

export function describe({ shrunk, failure, rewrite }: Diagnosis, reference: Reference): string {
  const blame = rewrite
    ? `The first wrong rewrite is number ${rewrite.number}: ${rewrite.name}.`
    : 'It fails with no rewrite, so the optimiser is not to blame.';
  const heading =
    failure.kind === 'invalid'
      ? `It does not run on ${reference.name}: ${failure.message}`
      : `Against ${reference.name}: ${failure.message}.\n${blame}`;
  return `${heading}\n\n${sourceOf(shrunk, reference.wrapping)[shrunk.stage]}\n`;
}
