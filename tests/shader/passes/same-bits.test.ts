import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { SoftwareGpu } from '../../../src/replay/software/software-gpu.ts';
import { capture, draw, program, rectangle, targets } from '../../replay/frames.ts';
import { checkCode } from '../check-ir.ts';

const limit = vi.hoisted(() => ({ rewrites: Infinity, calls: 0 }));

vi.mock('../../../src/shader/passes/optimize.ts', async (importOriginal) => {
  const { optimizeProgram } = await importOriginal();
  return {
    optimizeProgram(code) {
      limit.calls++;
      const result = optimizeProgram(code, limit);
      checkCode(result);
      return result;
    },
  };
});

const gpu = new SoftwareGpu();
afterAll(() => gpu.dispose());

/** Fills each `<name>` in one of the templates from the rule of that name. */
function template(rules, ...templates) {
  return fc.constantFrom(...templates).chain((text) => {
    const parts = text.split(/<(\w+)>/).map((part, i) => (i % 2 === 0 ? fc.constant(part) : rules(part)));
    return fc.tuple(...parts).map((filled) => filled.join(''));
  });
}

const LEAVES = {
  int: ['a', 'b', 'i', 'n[1]', 'n[i]', '0', '1', '2', '7'],
  float: ['x', 'y', 'at.x', '0.0', '-0.0', '1.0', '0.5', '3.0'],
  bool: ['(a > b)', '(x < y)', '(i == 1)', '(at.y < 0.0)', 'true', 'false'],
  step: ['a += 1;', 'b = a;', 'x = y;', 'y += 1.0;', 'a = 0;'],
  jump: ['break;', 'continue;', 'return x;', 'b++;'],
};

// prettier-ignore
const BRANCHES = {
  int: [
    '(<int> + <int>)', '(<int> - <int>)', '(<int> * <int>)', '(<int> / <int>)', '(<int> % <int>)', '(<int> & <int>)',
    '(<int> >> <int>)', 'int(uint(<int>) / 2u + uint(<int>) % 8u)', 'min(<int>, <int>)', 'int(<float>)', '(a++)',
    '(<bool> ? <int> : <int>)', '(-<int>)',
  ],
  float: [
    '(<float> + <float>)', '(<float> - <float>)', '(<float> * <float>)', '(<float> / <float>)', '(- <float>)',
    'max(<float>, <float>)', 'abs(<float>)', 'sqrt(<float>)', 'roundEven(<float>)', 'float(<int>)', 'sin(<float>)',
    '(<bool> ? <float> : <float>)',
  ],
  bool: ['(<int> < <int>)', '(<float> <= <float>)', '(!<bool>)', '(<bool> && <bool>)', '(<bool> || <bool>)',
    '(<bool> == <bool>)'],
  step: [
    'a = <int>; <step>', 'b += <int>;', 'x = <float>;', 'y += <float>; <step>',
    'n[(<int>) + i] = <int>;', 'n[1] = <int>;',
    'if (<bool>) { <step> }', 'if (<bool>) { <step> } else { <step> <step> }', 'if (<bool>) { <step> return y; }',
    'for (int i = 0; i < 3; i++) { <step> if (<bool>) { <step> <jump> } <step> }',
    'for (int i = 0; i < min(<int>, 4); i++) { int b; <step> <step> a += b; }',
    '{ int i; do { <step> if (<bool>) <jump> } while (++i < 2); }',
    'switch (<int>) { case 0: <step> case 1: <step> break; default: <step> case 2: <step> }',
  ],
};

function rule(name, depth) {
  if (depth === 0 || !BRANCHES[name]) return fc.constantFrom(...LEAVES[name]);
  const inner = (part) => rule(part, part === name || name !== 'step' ? depth - 1 : 2);
  return fc.oneof({ arbitrary: template(inner, ...BRANCHES[name]), weight: 4 }, rule(name, 0));
}

async function bitsOf(steps, rewrites) {
  limit.rewrites = rewrites;
  const declarations = `/* ${rewrites} ${limit.calls} */ int a, b, i, n[3]; float x, y;
    float run() { ${steps.join('\n')} return x; }`;
  const body = `a = int(gl_FragCoord.x) - 2; b = int(gl_FragCoord.y); x = at.x; y = at.y * 0.0;
    color.x = run(); run(); color.y = y; color.zw = vec2((a ^ b * 31) % 9973, (n[0] + 3 * n[1] + 5 * n[2]) % 9973);`;
  const target = targets(6, 4, { format: 'rgba32f' });
  const calls = limit.calls;
  const replay = gpu.load(capture([draw(target, rectangle(-1, -1, 1, 1), { program: program(body, declarations) })]));
  expect((await replay.result(0)).problems).toEqual([]);
  expect(limit.calls).toBe(calls + 1);
  const { bytes } = replay.readSurface(target.colors[0], 'color');
  replay.dispose();
  return [...new Uint32Array(bytes.slice().buffer)];
}

test('the optimiser, whole or stopped part way, changes no bit of what a program computes', async () => {
  const steps = fc.array(rule('step', 3), { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(steps, fc.nat(600), async (generated, rewrites) => {
    const plain = await bitsOf(generated, 0);
    expect(await bitsOf(generated, Infinity)).toEqual(plain);
    expect(await bitsOf(generated, rewrites)).toEqual(plain);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.SHADER_RUNS ?? 60) });
});
