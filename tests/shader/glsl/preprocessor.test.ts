import { describe, expect, test } from 'vitest';
import { preprocess } from '../../../src/shader/glsl/preprocessor.ts';

const spell = (source, extensions?) =>
  preprocess(source, extensions)
    .tokens.map(({ text }) => text)
    .join(' ');

describe('macros', () => {
  test.each([
    ['#define A 1\nA\n#undef A\nA', '1 A'],
    ['#define F(a, b) b - a\nF((1, 2), F(3, 4))', '4 - 3 - ( 1 , 2 )'],
    ['#define F (a) a\nF', '( a ) a'],
    ['#define F(a) a\nF + F\n(\n1\n)', 'F + 1'],
    ['#define F() 1\n#define G(a) [a]\nF() G()', '1 [ ]'],
    ['#define A A B\n#define B A\n#define F(a) a\nF(A)', 'A A'],
    ['#define F(a) a * G\n#define G(a) F(a)\nF(2)(9)', '2 * 9 * G'],
    ['#define A 1 \\\n + /* two\nlines */ 2\nA __LINE__', '1 + 2 4'],
    ['#define F(a) a\n#define A F((A)\nA)', '( A )'],
    ['#define A 1\n#define A  1\nA', '1'],
    ['#define __proto__ 1\n__proto__ constructor', '1 constructor'],
    ['#line 10 3\n__LINE__ __FILE__ __VERSION__ GL_ES', '10 3 100 1'],
    ['#version 300 es\n#pragma optimize(off)\n#\n__VERSION__', '300'],
    ['a+++b<<=1.e-3f>>.5 0x1e+1', 'a ++ + b <<= 1.e-3f >> .5 0x1e + 1'],
  ])('%j', (source, expected) => expect(spell(source)).toBe(expected));
});

describe('conditions', () => {
  test.each([
    ['1 + 2 * 3 == 7 && -1 < 0', true],
    ['(1 << 4 | 010) % 5 == 0x4', true],
    ['defined A && defined(A) && !defined B', true],
    ['defined B && B > 1', false],
    ['A == 2 || 1 / 0', true],
    ['IS_SET', true],
    ['7 / 2 - 3', false],
  ])('%s', (condition, holds) => {
    const source = `#define A 2\n#define IS_SET defined(A)\n#if ${condition}\nyes\n#else\nno\n#endif`;
    expect(spell(source)).toBe(holds ? 'yes' : 'no');
  });

  test('only the first true branch is read, and the others may hold anything', () => {
    const skipped = '#if junk (\n#error "no" @\n#endif\n/*\n#endif */';
    expect(spell(`#if 0\n${skipped}\n#elif 1\nb\n#elif junk\nc\n#else\nd\n#endif`)).toBe('b');
  });
});

test('tokens keep their lines of the text through comments, continuations, #line and any line ending', () => {
  const lines = ['a /*', '*/ b', '#define M \\', 'c', '#line 90', 'M // \\', 'hidden', 'd'];
  for (const ending of ['\n', '\r\n', '\r']) {
    const { tokens } = preprocess(`\uFEFF${lines.join(ending)}`);
    expect(tokens.map(({ text, line }) => text + line)).toEqual(['a1', 'b2', 'c6', 'd8']);
  }
});

test('an extension has a macro only if the context has enabled it and the version has it', () => {
  const probe = '#ifdef GL_EXT_draw_buffers\nyes\n#endif';
  expect(spell(probe, ['WEBGL_draw_buffers'])).toBe('yes');
  expect(spell(probe, [])).toBe('');
  expect(spell(`#version 300 es\n${probe}`, ['WEBGL_draw_buffers'])).toBe('');
});

test.each([
  ['#if 1', 'no #endif'],
  ['#endif', 'without #if'],
  ['#if 1\n#else\n#else\n#endif', 'after #else'],
  ['#if UNKNOWN\n#endif', "'UNKNOWN' is not defined"],
  ['#if 1 / 0\n#endif', 'division by zero'],
  ['#define A 1\n#define A 2', 'redefined'],
  ['#define GL_ES 2', 'reserved'],
  ['#define F(a) a\nF(1, 2)', 'takes 1 arguments, not 2'],
  ['#define F(a) a\nF(1', 'never closed'],
  ['/* open', 'never closed'],
  ['#error too dark', '#error too dark'],
  ['#include <common>', 'unknown directive #include'],
  ['a\n#version 100', 'must come first'],
  ['#version 330 core', 'not supported'],
  ['#extension GL_OVR_multiview2 : require', 'GL_OVR_multiview2 is not available'],
])('%j is refused', (source, reason) => expect(() => preprocess(source)).toThrow(reason));
