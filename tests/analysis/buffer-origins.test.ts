import { expect, test } from 'vitest';
import { computedSpans, sortByOrigin } from '../../src/analysis/buffer-origins.ts';
import * as make from '../replay/frames.ts';

test('the floats of transform feedback are sorted out from its integers and from other bytes', () => {
  const target = make.targets(1, 1);
  const whole = make.buffer(new Uint8Array(32));
  const program = { linked: { feedback: [['float', 'int', 'float']] } };
  const draw = make.context({ kind: 'draw', feedback: [{ ...whole, offset: 4, byteLength: 24 }] }, target, { program });
  // It starts after the first vertex's first float.
  const read = make.context({ kind: 'readBuffer', source: { ...whole, offset: 8, byteLength: 24 } }, target);
  const spans = computedSpans({ frames: [{ draws: [draw] }, { draws: [read] }] }, read);
  const rows = sortByOrigin(new Uint8Array(Uint32Array.of(2, 3, 4, 5, 6, 7).buffer), spans);
  expect(rows.map(({ format, bytes }) => [format, ...new Uint32Array(bytes.buffer)])).toEqual([
    ['r32f', 4],
    ['r32f', 3, 6],
    ['r8ui', 2, 5, 7],
  ]);
});
