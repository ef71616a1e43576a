import { describe, expect, test } from 'vitest';
import { floatToHalf, halfToFloat } from '../../src/formats/floats.ts';
import { count } from '../../src/wasm/control.ts';
import * as maths from '../../src/wasm/maths.ts';
import { I32 } from '../../src/wasm/scalars.ts';
import { F4 } from '../../src/wasm/vectors.ts';
import { instantiate } from './instantiate.ts';

/** Applies a generated function to each pair of inputs. */
function evaluate(operation, xs, ys = xs) {
  const { exports, memory } = instantiate((module) =>
    module.define('map', [I32, I32], (second, length) =>
      count(0, length, 16, (at) => operation(F4.load(at), F4.load(at.add(second))).store(at)),
    ),
  );
  const floats = new Float32Array(memory.buffer);
  const padded = 4 * Math.ceil(xs.length / 4);
  floats.set(xs);
  floats.set(ys, padded);
  exports.map(4 * padded, 4 * padded);
  return [...floats.subarray(0, xs.length)];
}

const spread = (low, high, n = 4001) =>
  Array.from({ length: n }, (_, i) => Math.fround(low + ((high - low) * i) / (n - 1)));

describe('transcendental functions', () => {
  test.each([
    ['exp2', maths.exp2, (x) => 2 ** x, spread(-120, 120), 'relative', 4e-7],
    ['log2', maths.log2, Math.log2, spread(0.5, 2), 'absolute', 3e-7],
    ['log2', maths.log2, Math.log2, spread(2, 1e30), 'relative', 3e-7],
    ['sin', maths.sin, Math.sin, spread(-1000, 1000), 'absolute', 4e-7],
    ['cos', maths.cos, Math.cos, spread(-1000, 1000), 'absolute', 4e-7],
    ['asin', maths.asin, Math.asin, spread(-1, 1), 'absolute', 4e-7],
    ['acos', maths.acos, Math.acos, spread(-1, 1), 'absolute', 6e-7],
  ])('%s is as close as a float allows', (_name, generated, exact, xs, kind, limit) => {
    const errors = evaluate(generated, xs).map(
      (y, i) => Math.abs(y - exact(xs[i])) / (kind === 'relative' ? Math.abs(exact(xs[i])) : 1),
    );
    expect(Math.max(...errors)).toBeLessThan(limit);
  });

  test('atan2 is right in every octant', () => {
    const angles = spread(-3.14, 3.14);
    const found = evaluate(maths.atan2, angles.map(Math.sin), angles.map(Math.cos));
    expect(Math.max(...found.map((angle, i) => Math.abs(angle - angles[i])))).toBeLessThan(6e-7);
  });

  test('the special cases are those of a GPU', () => {
    expect(evaluate(maths.exp2, [-Infinity, Infinity, NaN, 3])).toEqual([0, Infinity, NaN, 8]);
    expect(evaluate(maths.log2, [0, -1, Infinity, NaN, 8, 1])).toEqual([-Infinity, NaN, Infinity, NaN, 3, 0]);
    expect(evaluate(maths.pow, [0, 0, -2, 2], [2, 0, 2, 10])).toEqual([0, 1, NaN, 1024]);
  });
});

describe('half floats', () => {
  test('every one decodes, and encodes back to itself', () => {
    const values = Array.from({ length: 65536 }, (_, half) => halfToFloat(half));
    const halves = values.map((_, half) => half);
    expect(evaluate((x) => maths.fromHalf(x.toInt()), halves)).toEqual(values);
    const encoded = evaluate((x) => maths.toHalf(x).toFloat(), values);
    expect(encoded).toEqual(values.map((value, half) => (Number.isNaN(value) ? 0x7e00 : half)));
  });

  test('values between them round as the pixel codec rounds', () => {
    const values = [...spread(-70000, 70000), ...spread(-1e-4, 1e-4), ...spread(1, 1.004, 4097)];
    expect(evaluate((x) => maths.toHalf(x).toFloat(), values)).toEqual(values.map(floatToHalf));
  });
});
