import { expect, test } from 'vitest';
import { count, Variable, when } from '../../src/wasm/control.ts';
import { I32 } from '../../src/wasm/scalars.ts';
import { instantiate } from './instantiate.ts';

test('a value made before nested loops keeps its local through every turn', () => {
  const { exports } = instantiate((module) =>
    module.define('sum', [I32], (n) => {
      const weight = n.mul(3);
      const total = new Variable(I32.of(0));
      count(0, n, 1, (i) =>
        count(0, i, 1, (j) => {
          const term = weight.add(j);
          const [a, b] = [term.mul(2), term.mul(5)];
          total.update((sum) => sum.add(b.sub(a)));
        }),
      );
      return total.get();
    }),
  );
  let expected = 0;
  for (let i = 0; i < 7; i++) for (let j = 0; j < i; j++) expected += 3 * (21 + j);
  expect(exports.sum(7)).toBe(expected);
});

test('a function with more values than the 50,000 locals allowed still compiles', () => {
  const { exports } = instantiate((module) =>
    module.define('chain', [I32], (start) => {
      let value = start;
      for (let i = 0; i < 60_000; i++) value = value.add(value.and(1)).add(1);
      return value;
    }),
  );
  expect(exports.chain(0)).toBe(119_999);
});

test('loads that nothing uses are dropped', () => {
  const { exports } = instantiate((module) => module.define('unused', [], () => void I32.load(0xfffffff0)));
  expect(() => exports.unused()).not.toThrow();
});

test('a value cannot leak out of the branch that made it', () => {
  const leak = (module) =>
    module.define('leak', [I32], (condition) => {
      let inner;
      when(condition, () => (inner = condition.add(1)));
      return inner;
    });
  expect(() => instantiate(leak)).toThrow(/outside the block/);
});

test('one module calls another', () => {
  const { exports: other } = instantiate((module) => module.define('both', [I32], (x) => [x.add(1), x.mul(10)]));
  const { exports } = instantiate(
    (module) =>
      module.define('difference', [I32], (x) => {
        const [next, tenfold] = module.call('other', 'both', [x], [I32, I32]);
        return tenfold.sub(next);
      }),
    { other },
  );
  expect(exports.difference(4)).toBe(35);
});
