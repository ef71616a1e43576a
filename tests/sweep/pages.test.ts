import { expect, test } from 'vitest';
import { sampleOrder } from '../../sweep/pages.ts';

const folder = (name, size) => Array.from({ length: size }, (_, index) => `${name}/${index}.html`);
const pages = [...folder('large', 300), ...folder('small', 100)];

test('a seed gives one order, with every page once', () => {
  expect(sampleOrder(pages, '1')).toEqual(sampleOrder(pages.toReversed(), '1'));
  expect(sampleOrder(pages, '1')).not.toEqual(sampleOrder(pages, '2'));
  expect(sampleOrder(pages, '1').toSorted()).toEqual(pages.toSorted());
});

test.each([8, 40, 200])('each folder has its share of the first %i pages', (size) => {
  const small = sampleOrder(pages, '1')
    .slice(0, size)
    .filter((page) => page.startsWith('small/'));
  expect(Math.abs(small.length - size / 4)).toBeLessThanOrEqual(1);
});
