import { describe, expect, test } from 'vitest';
import { linkProgram } from '../../../src/shader/glsl/link.ts';
import { optimizeProgram } from '../../../src/shader/passes/optimize.ts';
import { printShader } from '../../../src/shader/print.ts';
import { listing, optimized, withMain } from '../sources.ts';

/** The operations alone, without the reads of `v` and the output. */
const operations = (body, declarations?) =>
  listing(body, declarations)
    .map((line) => line.replace(/%\d+ = \w+ /, '').match(/ *\w+/)[0])
    .filter((op) => !/varying|output/.test(op));
const count = (op, body, declarations?) => operations(body, declarations).filter((found) => found.trim() === op).length;
const TEXTURE = 'uniform sampler2D t;';

describe('straight code', () => {
  test('values flow through variables, structs and calls', () => {
    const declarations = 'struct S { vec2 a; }; void twice(inout S s) { s.a += s.a; }';
    expect(listing('S s = S(v.xy); twice(s); r = s.a.y;', declarations)).toEqual([
      '%0 = float varying 0',
      '%1 = float add %0, %0',
      'output color 0, %1',
    ]);
  });

  test.each([
    ['float a = 0.1; r = a + 0.2;', '0.3'],
    ['float a = 0.0; r = -a;', '-0.0'],
    ['int a = 0x7fffffff; r = float((a + 2) * a);', '-1.0'],
    ['int a = 0; r = float(7 / a + 7 % a + -7 / 2);', '-3.0'],
    ['float a = 1e20; r = float(int(a) - 2147483600);', '47.0'],
    ['uint a = 0x80000000u; r = float(a >> 63);', '1.0'],
    ['float a = 2.5; r = roundEven(a) + roundEven(-a - 1.0);', '-2.0'],
  ])('%s folds to %s', (body, result) => expect(listing(body)).toEqual([`output color 0, ${result}`]));

  test.each([
    ['r = v.x * 0.0;', ['mul']],
    ['r = v.x + 0.0;', ['add']],
    ['r = v.x - v.x;', ['sub']],
    ['r = v.x + 1.0 + 2.0;', ['add', 'add']],
    ['r = v.x / 3.0;', ['div']],
    ['r = sin(1.0);', ['sin']],
    ['r = float(int(v.x) / 2);', ['convert', 'div', 'convert']],
  ])('%s is left, as its bits could change', (body, expected) => expect(operations(body)).toEqual(expected));

  test.each([
    ['r = -(-v.x) * 1.0 - 0.0;', []],
    ['r = (0.0 + v.x) + (0.0 + v.y) + 0.0;', ['add', 'add']],
    ['r = v.x / 4.0;', ['mul']],
    ['r = v.x * v.y + v.y * v.x;', ['mul', 'add']],
    ['r = pow(v.x, 5.0);', ['mul', 'mul', 'mul']],
    ['r = texture(t, v.xy).x + texture(t, v.xy).y;', ['sample', 'channel', 'channel', 'add']],
  ])('%s gets cheaper', (body, expected) => expect(operations(body, TEXTURE)).toEqual(expected));
});

describe('branches', () => {
  test('a constant condition leaves one side', () => {
    expect(operations('int n = 2; switch (n) { case 1: r = sin(v.x); case 2: r = cos(v.x); }')).toEqual(['cos']);
  });

  test('small ifs, early returns and short circuits become selects', () => {
    const declarations = 'float f(float x) { if (x < 0.0 && x > -9.0) return 1.0; if (x > 5.0) return x; return -x; }';
    expect(operations('r = f(v.x);', declarations)).toEqual(['lt', 'lt', 'and', 'lt', 'neg', 'select', 'select']);
  });

  test('texture reads and long work stay behind a branch', () => {
    expect(count('if', 'if (v.x > 0.0) r = texture(t, v.xy).x;', TEXTURE)).toBe(1);
    expect(count('if', 'if (v.x > 0.0) r = pow(v.y, v.z) + sin(v.w);')).toBe(1);
  });

  test('an early return around such work becomes if/else', () => {
    const declarations = `${TEXTURE} float f() { if (v.x < 0.0) return 1.0; return texture(t, v.xy).x; }`;
    expect(operations('r = f();', declarations).join()).toBe('lt,if,  store,else,  sample,  channel,  store,load');
  });

  test('a value is not shared out of the branch that computed it', () => {
    expect(count('sample', 'if (v.x > 0.0) r = texture(t, v.xy).x; r += texture(t, v.xy).x;', TEXTURE)).toBe(2);
  });
});

describe('loops', () => {
  test('a short loop is unrolled, and its arrays and uniforms get fixed places', () => {
    const body = 'float a[3]; for (int i = 0; i < 3; i++) a[i] = u[i] * v[i]; r = a[2];';
    expect(listing(body, 'uniform float u[3];')).toEqual([
      '%0 = float varying 0',
      '%1 = float mul %0, u2',
      'output color 0, %1',
    ]);
  });

  test('unrolling settles which sampler a loop index picks', () => {
    const source = {
      vertex: 'void main() {}',
      fragment: `uniform sampler2D t[2];
        void main() { for (int i = 0; i < 2; i++) gl_FragColor += texture2D(t[i], gl_FragCoord.xy); }`,
    };
    expect(printShader(optimized(source).fragment).match(/sample \d|if|loop/g)).toEqual(['sample 0', 'sample 1']);
  });

  test('a long, heavy or uncertain loop stays', () => {
    expect(count('loop', 'for (int i = 0; i < 1000; i++) r += v.x;')).toBe(1);
    expect(count('loop', `for (int i = 0; i < 60; i++) { ${'r = sin(r + v.x);'.repeat(20)} }`)).toBe(1);
    expect(count('loop', 'for (int i = 0; i < int(v.y); i++) r += v.x;')).toBe(1);
  });

  test('a loop or a variable that nothing depends on goes', () => {
    expect(operations('float a; for (int i = 0; i < int(v.y); i++) a += v.x;')).toEqual([]);
    expect(count('sin', 'float a; for (int i = 0; i < int(v.y); i++) { a = sin(a); r += v.x; }')).toBe(0);
  });
});

test('varyings that are not read are dropped with their work, and the rest renumbered', () => {
  const code = optimized({
    vertex: 'attribute vec2 p; varying vec2 a, b; void main() { a = sin(p); b = p; }',
    fragment: 'varying vec2 a, b; void main() { vec2 unused = a; gl_FragColor.x = b.y; }',
  });
  expect(code.varyings.map(({ name }) => name)).toEqual(['b.y']);
  expect(printShader(code.vertex).match(/.*(varying|attribute|sin).*/g)).toEqual([
    '%0 = float attribute 1',
    'output varying 0, %0',
  ]);
  expect(printShader(code.fragment)).toContain('varying 0');
});

test('it leaves its input alone, and can stop after any number of rewrites', () => {
  const declarations = 'float f(float x) { if (x < 0.0) return 1.0; return x * 1.0; }';
  const source = withMain('float a[2]; for (int i = 0; i < 2; i++) a[i] = f(v.w); color.x = a[1];', declarations);
  const code = linkProgram(source).code();
  const before = printShader(code.fragment);
  const finished = printShader(optimizeProgram(code).fragment);
  expect(printShader(code.fragment)).toBe(before);

  const steps = Array.from({ length: 200 }, (_, rewrites) => printShader(optimized(source, { rewrites }).fragment));
  expect(steps[0].split('\n')).toHaveLength(before.split('\n').length);
  expect(new Set(steps).size).toBeGreaterThan(20);
  expect(steps.at(-1)).toBe(finished);
});
