import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatExact, formatPercent } from '../../src/ui/common/format.ts';

test('an exact value is short, and reads back as the same 32-bit float', () => {
  expect([Math.fround(0.1), 4294967295, -0, NaN].map(formatExact)).toEqual(['0.1', '4294967295', '-0', 'NaN']);
  fc.assert(
    fc.property(fc.float(), (value) => Object.is(Math.fround(Number(formatExact(value))), value)),
    { seed: 1 },
  );
});

test('a percentage is never rounded to none or all', () => {
  expect([0, 0.001, 12.345, 99.999, 100].map(formatPercent)).toEqual(['0%', '<0.01%', '12.35%', '>99.99%', '100%']);
});
