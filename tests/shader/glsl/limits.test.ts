import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ShaderError } from '../../../src/shader/program.ts';
import { errorOf, optimized, withFragment, withMain } from '../sources.ts';

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i + 1)).join('\n');
const nest = (count, open, middle, close) => open.repeat(count) + middle + close.repeat(count);
const DEEP = 20_000;

const TOO_MUCH = {
  'a macro bomb': [
    withMain('M60', `\n#define M0 ;\n${lines(60, (i) => `#define M${i} M${i - 1} M${i - 1}`)}\n`),
    'macros',
  ],
  'an argument bomb': [withMain(nest(60, 'F(', ';', ')'), '\n#define F(a) a a\n'), 'macros'],
  'nested macro calls': [withMain(nest(500, 'F(', ';', ')'), '\n#define F(a) a\n'), 'nested'],
  'nested conditions': [withFragment(`\n#if ${nest(DEEP, '(', '1', ')')}\n#endif`), 'nested'],
  'nested brackets': [withMain(`color = ${nest(DEEP, 'abs(', 'v', ')')};`), 'nested'],
  'nested signs': [withMain(`color = ${'- '.repeat(DEEP)}v;`), 'nested'],
  'nested statements': [withMain('if (true) '.repeat(DEEP)), 'nested'],
  'a long sum': [withMain(`color = v${' + v'.repeat(DEEP)};`), 'nested'],
  'a long swizzle': [withMain(`color = v${'.xyzw'.repeat(DEEP)};`), 'nested'],
  'a long chain of calls': [
    withMain('f2000();', `void f0() {} ${lines(2000, (i) => `void f${i}() { f${i - 1}(); }`)}`),
    'nested',
  ],
  'loops in a chain of calls': [
    withMain('f300();', `void f0() {} ${lines(300, (i) => `void f${i}() { for (;;) for (;;) f${i - 1}(); }`)}`),
    'nested',
  ],
  'an inlining bomb': [
    withMain('f60();', `void f0() {} ${lines(60, (i) => `void f${i}() { f${i - 1}(); f${i - 1}(); }`)}`),
    'too large',
  ],
  'a giant array': [withMain('vec4 a[2000000000];'), 'too large'],
  'many large arrays': [withMain(lines(1000, (i) => `float a${i}[100000];`)), 'too large'],
  'a struct bomb': [
    withFragment(`struct S0 { mat4 a; }; ${lines(15, (i) => `struct S${i} { S${i - 1} a, b, c; };`)}`),
    'too large',
  ],
  'too many samplers': [withMain('s;', 'uniform sampler2D s[10000];'), 'too many samplers'],
  'a long name': [withMain(`float ${'a'.repeat(2000)};`), 'too long'],
};

test.each(Object.keys(TOO_MUCH))('%s gets a clear error', (name) => {
  const [source, reason] = TOO_MUCH[name];
  const error = errorOf(source);
  expect(error).toBeInstanceOf(ShaderError);
  expect(error.reason).toContain(reason);
});

const LARGE = {
  'a sum of 256 terms': withMain(`color = v${' + v'.repeat(255)};`),
  '256 else-ifs': withMain(lines(256, (i) => `if (v.x < ${i}.0) color = sin(v * ${i}.0); else`) + ';'),
  '2,000 cases': withMain(`switch (int(v.x)) { ${lines(2000, (i) => `case ${i}: color.x = ${i}.0; break;`)} }`),
  '2,000 early returns': withMain(lines(2000, (i) => `if (v.x < ${i}.0) { color.x = ${i}.0; return; }`)),
  '12 nested loops': withMain(`${'for (int i = 0; i < 50; i++) '.repeat(12)} color += v;`),
  'a table of 4,096': withMain(
    'color.x = t[int(v.x)];',
    `const float t[] = float[](${lines(4095, (i) => `${i}.0,`)} 0.0);`,
  ),
};

test.each(Object.keys(LARGE))('%s compile', (name) => {
  expect(optimized(LARGE[name]).fragment.body.at(-4).value.op).not.toBe('constant');
});

test('a damaged source compiles or gets a ShaderError', () => {
  const words = `uniform sampler2D t [ 2 ] ; struct S { vec2 a ; float b [ 2 ] ; } ; uniform B { S s ; } b [ 2 ] ;
    const int n = 2 ; float f ( inout S s , sampler2D m ) { s . b [ n - 1 ] ++ ; return texture ( m , s . a ) . x ; }
    void main ( ) { S s = b [ 1 ] . s ; for ( int i = 0 ; i < n ; i ++ ) switch ( i ) { case 0 : continue ;
    default : color [ i ] = v . x > 0.5 ? f ( s , t [ 0 ] ) : float [ ] ( 1.0 , 2.0 ) [ i ] ; } }`.split(/\s+/);
  const position = fc.nat(words.length - 1);
  const edit = fc.tuple(position, fc.nat(2), fc.option(position));
  optimized(withFragment(words.join(' ')));
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
    const damaged = [...words];
    for (const [at, removed, added] of edits) damaged.splice(at, removed, added === null ? '' : words[added]);
    try {
      optimized(withFragment(damaged.join(' ')));
    } catch (error) {
      expect(error).toBeInstanceOf(ShaderError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
