import { expect, test } from 'vitest';
import { showPixels } from '../../src/api/display.ts';

const row = (format, values, perPixel = 4) => ({
  format,
  width: values.length / perPixel,
  height: 1,
  bytes: new Uint8Array(values.buffer),
});

test('8-bit colour is shown as stored, opaque unless alpha is asked for', () => {
  const shown = (display) => [...showPixels(row('rgba8', Uint8Array.of(10, 20, 30, 40)), display).rgba];
  expect(shown({})).toEqual([10, 20, 30, 255]);
  expect(shown({ channels: 'rgba' })).toEqual([10, 20, 30, 40]);
  expect(shown({ channels: 'a' })).toEqual([40, 40, 40, 255]);
  expect(shown({ range: 'auto' })).toEqual([0, 128, 255, 255]);
});

test('floats go through the sRGB curve, NaN is magenta, and the values stay exact', () => {
  const values = Float32Array.of(0.5, -1, Infinity, 1, 0, NaN, 0, 1);
  const { rgba, texels } = showPixels(row('rgba32f', values), {}, 'rgba16f');
  expect([...rgba]).toEqual([188, 0, 255, 255, 255, 0, 255, 255]);
  expect(texels.values).toEqual(values);
});

test('an image lists only the channels that it stores, and shows a single one as grey', () => {
  const { rgba, texels } = showPixels(row('rgba8', Uint8Array.of(0, 0, 0, 77)), {}, 'a8');
  expect([...rgba]).toEqual([77, 77, 77, 255]);
  expect(texels.channels).toEqual([{ name: 'a', index: 3 }]);
});

test('stencil is stretched to its values', () => {
  const { rgba, texels } = showPixels(row('r32ui', Uint32Array.of(0, 2), 1), {}, 'depth24_stencil8');
  expect([rgba[0], rgba[4], texels.channels]).toEqual([0, 255, [{ name: 'stencil', index: 0 }]]);
});
