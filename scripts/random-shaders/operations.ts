/**
 * The operations of random shaders, and the wrappers that give each exactly one right result.
 *
 * Every float is a multiple of 1/4 from -16 to 16, so sums of products of up to three are exact in any order, fused or
 * not, and `TIDY` rounds them down and wraps them back into that set. What a GPU may approximate is offset before it
 * is rounded, by an amount that keeps every possible result further from a multiple of 1/4 than the allowed error.
 */

/** Without the wrappers a shader has NaNs, divides by zero and indexes out of range. Only our own GPU defines those. */
export const WRAPPERS: Record<string, { readonly defined: string; readonly wild: string }> = {
  'TIDY(x)': { defined: '(fract(floor((x) * 4.0) * 0.0078125 + 0.5) * 32.0 - 16.0)', wild: '(x)' },
  'ABOVE_ZERO(x)': { defined: '(abs(x) + 0.25)', wild: '(x)' },
  'MAGNITUDE(x)': { defined: 'abs(x)', wild: '(x)' },
  'NATURAL(i)': { defined: '((i) & 0x7fffffff)', wild: '(i)' },
  'DIVISOR(T, i)': { defined: '(((i) & T(1023)) + T(1))', wild: '(i)' },
  'SHIFT(T, i)': { defined: '((i) & T(31))', wild: '(i)' },
  'SMALL(T, i)': { defined: '((i) & T(15))', wild: '(i)' },
  // A constant index out of range would not compile, so a uniform that is zero is added.
  'INDEX(i, n)': { defined: 'int(uint(i) % uint(n))', wild: '((i) % (n + 1) + zero)' },
  'BITS(x)': { defined: 'uint(int((x) * 4.0))', wild: 'floatBitsToUint(x)' },
};

const list = (text: string) => text.trim().split(/\s*;\s*/);

/*
 * `{f}`, `{i}`, `{u}` and `{b}` are operands as long as the result, and `{t}` is of the result's own type. `{w}` is a
 * float that is exact but not yet tidied. A second letter gives another length: a digit, or `n` for one drawn once per
 * operation. `{mCR}` is a matrix, where `c` and `s` are the result's columns and rows. `$` is the result's type.
 */
const INTEGER = `
  ({t} + {t}); ({t} - {t}); ({t} * {t}); ({t} * {t1}); ({t1} - {t}); (- {t}); (~{t}); ({t} & {t}); ({t} | {t});
  ({t} ^ {t}); ({t} / DIVISOR($, {t})); ({t} << SHIFT(int, {i1})); ({t} >> SHIFT(int, {i1}));
  ({t} >> SHIFT($, {t})); ({t} << SHIFT($, {t})); min({t}, {t}); max({t}, {t}); clamp({t}, $(1), $(100)); $({b})`;

/** By the letter of the result. */
export const ANY_LENGTH: Record<string, readonly string[]> = {
  w: list(`
    ({w} + {w}); ({w} + {w}); ({w} - {w}); ({w} + {w1}); (- {w}); abs({w}); min({w}, {w}); max({w}, {w1});
    ({f} * {f}); ({f1} * {f}); ({w} / 2.0); floor({w}); ceil({w}); trunc({w}); roundEven({w}); fract({w});
    mix({w}, {w}, {b}); ({b1} ? {w} : {w}); mix({f}, {f}, {f}); mod({w}, 4.0); clamp({w}, -2.5, 7.0)`),
  f: list(`
    TIDY({w}); TIDY({w}); TIDY({w}); TIDY({w}); TIDY({w}); TIDY({w}); min({f}, {f}); max({f}, {f}); (- {f});
    sign({w}); step({w}, {w}); $({b}); $(SMALL(int, {i})); $(SMALL(uint, {u})); TIDY(reflect({f}, {f}));
    faceforward({f}, {f}, {f}); TIDY({f} / ABOVE_ZERO({f}) + 0.00048828125); TIDY(sqrt(MAGNITUDE({f})) + 0.00048828125);
    TIDY(sin({f} / 8.0) + 0.0078125); TIDY(cos({f} / 8.0) + 0.015625); TIDY(exp2({f} / 8.0) + 0.015625);
    TIDY(log2(ABOVE_ZERO({f})) + 0.015625); TIDY(inversesqrt(ABOVE_ZERO({f})) + 0.0078125)`),
  i: list(`${INTEGER}; (NATURAL({i}) % DIVISOR($, {i})); ({i} / 4); abs({i} | 1); sign({i}); $({w}); $({u})`),
  u: list(`${INTEGER}; ({u} % DIVISOR($, {u})); ({u} / 8u); ({u} % 16u); $(MAGNITUDE({w})); $({i})`),
  b: list('$({i} & 1); $({u} & 2u); $(floor({f} / 8.0))'),
};

export const SCALAR: Record<string, readonly string[]> = {
  w: list('dot({fn}, {fn}); determinant({m22})'),
  f: list('TIDY(determinant({m33})); TIDY(length({fn}) + 0.00048828125); {fn}[INDEX({i1}, 2)]'),
  i: list('{in}[INDEX({i1}, 2)]; {in}.y'),
  u: list('packHalf2x16({f2} + 20.0); {un}.x'),
  b: list(`
    ({w} < {w}); ({f} <= {f}); ({f} > {f}); ({f} >= {f}); ({i} < {i}); ({i} >= {i}); ({u} > {u}); ({u} <= {u});
    ({f} == {f}); ({in} != {in}); ({m2n} == {m2n}); (!{b}); ({b} && {b}); ({b} || {b}); ({b} ^^ {b}); ({b} == {b});
    any({bn}); all({bn})`),
};

export const VECTOR: Record<string, readonly string[]> = {
  w: list('({mns} * {fn}); ({fn} * {msn})'),
  f: list('$({f1}); $({f4}); TIDY($(cross({f3}, {f3}).yzxy))'),
  i: list('$({i1}); $({u4})'),
  u: list('$({u1}); $({i4})'),
  b: list('lessThan({w}, {w}); greaterThanEqual({i}, {i}); lessThanEqual({u}, {u}); notEqual({b}, {b}); not({b})'),
};

export const MATRIX = list(`
  tidy({t} + {t}); tidy({t} - {f1}); tidy({t} * {f1}); tidy({mns} * {mcn}); tidy(matrixCompMult({t}, {t})); (- {t});
  tidy(outerProduct({fs}, {fc})); transpose({msc}); $({f1}); $({mnn})`);

/** Statements that change `@`. A float's value is tidied in a second step, so `@` is evaluated twice. */
const INTEGER_UPDATES = `@ += {t}; @ -= {t1}; @ *= {t}; @ ^= {t}; @ |= {t}; @++; --@; @ >>= SHIFT(int, {i1})`;

export const UPDATES: Record<string, readonly string[]> = {
  f: list('@ += {w}, @ = TIDY(@); @ *= {f}, @ = TIDY(@); @ -= {f1}, @ = TIDY(@); @++, @ = TIDY(@)'),
  i: list(INTEGER_UPDATES),
  u: list(`${INTEGER_UPDATES}; @ %= DIVISOR($, {u})`),
  b: list('@ = $({i} & 1)'),
};

export const LITERALS = {
  float: list('0.0; 0.0; -0.0; 1.0; 1.0; -1.0; 0.5; 0.25; 2.0; 3.0; -7.75; 15.75; -16.0'),
  int: list('0; 0; 1; 1; -1; 2; 3; 7; 31; -100; 65537; 0x7fffffff; 0x80000000'),
  uint: list('0u; 0u; 1u; 1u; 2u; 3u; 7u; 31u; 255u; 0x9e3779b9u; 0x80000000u; 0xffffffffu'),
  bool: list('true; false'),
};
