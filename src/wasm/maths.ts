import { F4, I4, type Floats } from './vectors.ts';

/* Only exactly rounded operations are used, so every result is the same on every machine. */

/** Adding 1.5 × 2²³ leaves the nearest integer in the low bits of the mantissa. */
const ROUNDER = 12582912;
const ROUNDER_BITS = 0x4b400000;
const SIGN_BIT = 0x80000000;

/** The nearest integer, for values within ±2²². Much cheaper than a saturating conversion. */
export function roundSmall(x: F4): I4 {
  return x.add(ROUNDER).bits().sub(ROUNDER_BITS);
}

/** NaN gives `low`. */
export function clamp(x: F4, low: Floats, high: Floats): F4 {
  return F4.of(low).max(x).min(high);
}

export function mix(a: F4, b: F4, t: F4): F4 {
  return a.add(b.sub(a).mul(t));
}

export function fract(x: F4): F4 {
  return x.sub(x.floor());
}

/** Processors differ in the bits of the NaNs that they make. */
export function canonical(x: F4): F4 {
  return x.eq(x).select(x, I4.of(0x7fc00000).asFloat());
}

export function signOf(x: F4): I4 {
  return x.bits().and(SIGN_BIT);
}

export function flipSign(x: F4, signs: I4): F4 {
  return x.bits().xor(signs).asFloat();
}

/** Lowest power first. Summed in pairs (Estrin's scheme), which halves the chain of dependent operations. */
function polynomial(x: F4, coefficients: readonly Floats[]): F4 {
  if (coefficients.length === 1) return F4.of(coefficients[0]);
  const pairs: Floats[] = [];
  for (let i = 0; i < coefficients.length; i += 2) {
    pairs.push(i + 1 < coefficients.length ? x.mul(coefficients[i + 1]).add(coefficients[i]) : coefficients[i]);
  }
  return polynomial(x.mul(x), pairs);
}

function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(n - 1);
}

const EXP2_SERIES = [0, 1, 2, 3, 4, 5, 6].map((n) => Math.LN2 ** n / factorial(n));
const LOG2_SERIES = [1, 3, 5, 7].map((n) => 2 / (n * Math.LN2));
const SINE_SERIES = [1, 3, 5, 7, 9, 11].map((n) => (n % 4 === 1 ? 1 : -1) / factorial(n));

/** 2ⁿ × 2ᶠ, with n the nearest integer. Results below the normal range are 0. */
export function exp2(x: F4): F4 {
  const limited = x.max(-127).min(128);
  const shifted = limited.add(ROUNDER + 127);
  const power = shifted.bits().shl(23).asFloat();
  return polynomial(limited.sub(shifted.sub(ROUNDER + 127)), EXP2_SERIES).mul(power);
}

/** With x = 2ᵉ × m and m within [√½, √2): e + 2 atanh((m - 1) / (m + 1)) / ln 2. */
function log2OfPositive(x: F4): F4 {
  const exponent = x.bits().sub(0x3f3504f3).shr(23);
  const mantissa = x.bits().sub(exponent.shl(23)).asFloat();
  const t = mantissa.sub(1).div(mantissa.add(1));
  return polynomial(t.mul(t), LOG2_SERIES).mul(t).add(exponent.toFloat());
}

function log2With(x: F4, ofZero: number): F4 {
  const result = x.eq(0).select(F4.of(ofZero), log2OfPositive(x));
  // All ones is a NaN.
  return result.bits().or(x.ge(0).not()).asFloat();
}

export function log2(x: F4): F4 {
  return x.eq(Infinity).select(x, log2With(x, -Infinity));
}

/** A finite logarithm for zero makes 0⁰ one. */
export function pow(x: F4, y: Floats): F4 {
  return exp2(log2With(x, -1e30).mul(y));
}

/** sin(x + quarterTurns × π/2), by taking whole half turns off in three exact parts of π. */
function sine(x: F4, quarterTurns: 0 | 1): F4 {
  const turns = x.mul(1 / Math.PI);
  const shifted = (quarterTurns ? turns.add(0.5) : turns).add(ROUNDER);
  const whole = shifted.sub(ROUNDER);
  const k = quarterTurns ? whole.sub(0.5) : whole;
  const parts = [3.140625, 9.675025939941406e-4, 1.509957990978376e-7];
  const reduced = parts.reduce((rest, part) => rest.sub(k.mul(part)), x);
  // Huge angles reduce badly; the limit keeps their sine near [-1, 1].
  const r = reduced.max(-2).min(2);
  return flipSign(polynomial(r.mul(r), SINE_SERIES).mul(r), shifted.bits().shl(31));
}

export function sin(x: F4): F4 {
  return sine(x, 0);
}

export function cos(x: F4): F4 {
  return sine(x, 1);
}

/* Abramowitz and Stegun, Handbook of Mathematical Functions, 4.4.46 and 4.4.49. */
const ACOS_FIT = [
  1.570796305, -0.2145988016, 0.0889789874, -0.0501743046, 0.030891881, -0.0170881256, 0.0066700901, -0.0012624911,
];
const ATAN_FIT = [
  1, -0.3333314528, 0.1999355085, -0.1420889944, 0.1065626393, -0.07528964, 0.0429096138, -0.0161657367, 0.0028662257,
];

function acosOfMagnitude(x: F4): F4 {
  const magnitude = x.abs();
  return polynomial(magnitude, ACOS_FIT).mul(F4.of(1).sub(magnitude).sqrt());
}

export function acos(x: F4): F4 {
  const angle = acosOfMagnitude(x);
  return x.lt(0).select(F4.of(Math.PI).sub(angle), angle);
}

export function asin(x: F4): F4 {
  // Near zero the difference from π/2 would cancel; two terms of the series are exact enough there.
  const small = x
    .mul(x)
    .mul(1 / 6)
    .add(1)
    .mul(x);
  return x
    .abs()
    .lt(0.04)
    .select(small, flipSign(F4.of(Math.PI / 2).sub(acosOfMagnitude(x)), signOf(x)));
}

export function atan2(y: F4, x: F4): F4 {
  const [rise, run] = [y.abs(), x.abs()];
  const steep = rise.gt(run);
  const ratio = steep.select(run, rise).div(steep.select(rise, run).max(1e-37));
  const octant = polynomial(ratio.mul(ratio), ATAN_FIT).mul(ratio);
  const quadrant = steep.select(F4.of(Math.PI / 2).sub(octant), octant);
  return flipSign(x.lt(0).select(F4.of(Math.PI).sub(quadrant), quadrant), signOf(y));
}

/** Rounds a magnitude to a float with 5 exponent bits and so many mantissa bits, ties to even. */
export function roundToSmallFloat(magnitude: F4, mantissaBits: number): F4 {
  const power = magnitude
    .max(2 ** -14)
    .min(65536)
    .bits()
    .and(0x7f800000);
  const rounder = power.add((23 - mantissaBits) << 23).asFloat();
  const rounded = magnitude.add(rounder).sub(rounder);
  return rounded.ge(65536).select(F4.of(Infinity), rounded);
}

export function toHalf(x: F4): I4 {
  const rounded = roundToSmallFloat(x.abs(), 10);
  const normal = rounded
    .bits()
    .sub(112 << 23)
    .shrU(13)
    .min(0x7c00);
  const magnitude = rounded.lt(2 ** -14).select(roundSmall(rounded.mul(2 ** 24)), normal);
  return x.eq(x).select(magnitude.or(signOf(x).shrU(16)), I4.of(0x7e00));
}

export function fromHalf(half: I4): F4 {
  const magnitude = half.and(0x7fff);
  const normal = magnitude
    .shl(13)
    .add(112 << 23)
    .or(magnitude.gt(0x7bff).and(0x7f800000));
  const value = magnitude.lt(0x400).select(magnitude.toFloat().mul(2 ** -24), normal.asFloat());
  return flipSign(value, half.shl(16).and(SIGN_BIT));
}
