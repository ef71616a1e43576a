import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextAt, contextCentre, layOutSegments } from '../../src/ui/frame-strip/segments.ts';

test('the strip fills its width, and the middle of each bar selects its own context', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 80 });
  const property = fc.property(lengths, (sizes) => {
    let next = 0;
    const passes = sizes.map((size, i) => ({ name: `Pass ${i}`, draws: 2, first: next, last: (next += size) - 1 }));
    const segments = layOutSegments(passes, 1000);
    expect(segments.at(-1).left + segments.at(-1).width).toBeCloseTo(1000);
    const hit = segments.flatMap((segment, i) =>
      Array.from({ length: sizes[i] }, (_, n) => contextAt(segments, contextCentre(segment, segment.first + n))),
    );
    expect(hit).toEqual([...hit.keys()]);
    expect([contextAt(segments, -50), contextAt(segments, 2000)]).toEqual([0, next - 1]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('the steps of an effect share a segment', () => {
  const names = ['Main view', 'Main overlay', 'Bloom blur across', 'Bloom blur down', 'Bloom sum', 'Tone mapping'];
  const passes = names.map((name, i) => ({ name, first: i, last: i, draws: i === 0 ? 9 : 1 }));
  expect(layOutSegments(passes, 1000).map(({ name, last }) => [name, last])).toEqual([
    ['Main view', 0],
    ['Main overlay', 1],
    ['Bloom', 4],
    ['Tone mapping', 5],
  ]);
});
