import { expect, it } from 'vitest';
import { readVertexElement, vertexFormatName } from '../../src/formats/vertex-codec.ts';

it.each([
  ['float32x2', { kind: 'float', bits: 32, components: 2 }, Float32Array.of(1.5, -2), [1.5, -2]],
  ['float16', { kind: 'float', bits: 16, components: 1 }, Uint16Array.of(0xc000), [-2]],
  ['snorm8x3', { kind: 'snorm', bits: 8, components: 3 }, Int8Array.of(-128, -127, 127), [-1, -1, 1]],
  ['sscaled16x2', { kind: 'sscaled', bits: 16, components: 2 }, Int16Array.of(-300, 7), [-300, 7]],
  ['uint32', { kind: 'uint', bits: 32, components: 1 }, Uint32Array.of(0xfffffffe), [0xfffffffe]],
  ['snorm10_10_10_2', { kind: 'snorm', bits: 10, components: 4 }, Uint32Array.of(0xa00001ff), [1, 0, -1, -1]],
])('reads %s', (name, format, array, values) => {
  const bytes = Uint8Array.of(99, ...new Uint8Array(array.buffer));
  expect(vertexFormatName(format)).toBe(name);
  expect(readVertexElement(bytes, 1, format)).toEqual(values);
  expect(readVertexElement(bytes, 2, format)).toBeUndefined();
});
