import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeSharedExponent, encodeSharedExponent, floatToHalf, halfToFloat } from '../../src/formats/floats.ts';

describe('half floats', () => {
  it.each([
    [0x3c00, 1],
    [0xc000, -2],
    [0x7bff, 65504],
    [0x0400, 2 ** -14],
    [0x0001, 2 ** -24],
    [0x8000, -0],
    [0xfc00, -Infinity],
    [0x7e00, NaN],
  ])('%i is %d', (bits, value) => {
    expect(halfToFloat(bits)).toBe(value);
    expect(floatToHalf(value)).toBe(bits);
  });

  it('all survive a round trip', () => {
    const numbers = Array.from({ length: 65536 }, (_, bits) => bits).filter((bits) => !Number.isNaN(halfToFloat(bits)));
    expect(numbers).toHaveLength(65536 - 2046);
    expect(numbers.filter((bits) => floatToHalf(halfToFloat(bits)) !== bits)).toEqual([]);
  });

  it('round to the nearest, and ties to even', () => {
    const property = fc.property(fc.integer({ min: 0, max: 0x7bfe }), (bits) => {
      const low = halfToFloat(bits);
      const step = halfToFloat(bits + 1) - low;
      expect([0.49, 0.5, 0.51].map((t) => floatToHalf(low + t * step))).toEqual([bits, bits + (bits & 1), bits + 1]);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
    expect([65519, 65520].map(floatToHalf)).toEqual([0x7bff, 0x7c00]);
  });
});

it('keeps a shared exponent colour to within half a step of its largest channel', () => {
  const channel = fc.double({ min: 0, max: 65408, noNaN: true });
  const property = fc.property(fc.tuple(channel, channel, channel), (color) => {
    const allowed = Math.max(Math.max(...color) / 511, 2 ** -25);
    decodeSharedExponent(encodeSharedExponent(color)).forEach((value, i) => {
      expect(Math.abs(value - color[i])).toBeLessThanOrEqual(allowed);
    });
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
