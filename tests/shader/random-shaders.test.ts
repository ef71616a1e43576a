import { afterAll, expect, test } from 'vitest';
import { BrowserGpu, CRASHED } from '../../scripts/random-shaders/browser-gpu.ts';
import { check, describe, diagnose, UNOPTIMISED } from '../../scripts/random-shaders/check.ts';
import { randomShader } from '../../scripts/random-shaders/generate.ts';
import { textOf } from '../../scripts/random-shaders/syntax.ts';
import { optimizeProgram } from '../../src/shader/passes/optimize.ts';
import { forEachStatement } from '../../src/shader/walk.ts';
import { checkCode } from './check-ir.ts';

const swiftShader = new BrowserGpu('swiftshader');
afterAll(() => swiftShader.close());

const seeds = (first, count) => Array.from({ length: count }, (_, i) => first + i);

/** An optimiser whose result is checked against the IR's rules. `share` is how far it goes, from 0 to 1. */
const stoppedAt = (share) => (code, options) => {
  const rewrites = Math.floor(share * optimizeProgram(code).rewrites.count);
  const result = optimizeProgram(code, { rewrites: Math.min(rewrites, options?.rewrites ?? Infinity) });
  checkCode(result);
  return result;
};

/** Gives whether there was an answer to compare with: SwiftShader crashes on about one shader in a hundred. */
async function expectAgreement(seed, reference, optimize) {
  const shader = randomShader(seed);
  const failure = await check(shader, reference, optimize);
  if (failure?.message === CRASHED) return false;
  const report = failure && describe(await diagnose(shader, failure, reference, optimize), reference);
  expect(report, `seed ${seed}`).toBeUndefined();
  return true;
}

test('random shaders draw what the browser draws', async () => {
  let compared = 0;
  for (const seed of seeds(2, 20)) if (await expectAgreement(seed, swiftShader)) compared++;
  expect(compared).toBeGreaterThanOrEqual(18);
});

test('the optimiser, whole or stopped part way, changes no bit, even where GLSL defines none', async () => {
  for (const seed of seeds(100, 30)) {
    await expectAgreement(seed, UNOPTIMISED, stoppedAt(seed % 2 === 0 ? 1 : (seed - 100) / 30));
  }
});

test('a planted fault is found, shrunk and traced to its rewrite', async () => {
  const faulty = (code, options) => {
    const result = optimizeProgram(code, options);
    if (result.rewrites.count < 7) return result;
    forEachStatement(result.fragment.body, (value) => value.op === 'xor' && Object.assign(value, { op: 'or' }));
    return result;
  };
  const shader = randomShader(40);
  const failure = await check(shader, UNOPTIMISED, faulty);
  expect(failure.kind).toBe('difference');

  const { shrunk, rewrite } = await diagnose(shader, failure, UNOPTIMISED, faulty);
  expect(textOf(shrunk.code).length).toBeLessThan(textOf(shader.code).length / 5);
  expect(await check(shrunk, UNOPTIMISED)).toBeUndefined();
  expect(rewrite).toEqual({ number: 7, name: expect.stringMatching(/^\w+ .*\w$/) });
});
