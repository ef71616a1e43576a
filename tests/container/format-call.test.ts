import { expect, test } from 'vitest';
import { bytesOf } from '../../src/container/calls.ts';
import { formatCall } from '../../src/container/format-call.ts';
import { GL } from '../../src/container/gl-enums.ts';

test.each([
  ['drawArrays', [GL.POINTS, 0, 1], 'drawArrays(POINTS, 0, 1)'],
  ['blendFunc', [GL.ONE, GL.ZERO], 'blendFunc(ONE, ZERO)'],
  ['drawBuffersWEBGL', [Uint32Array.of(GL.NONE, GL.COLOR_ATTACHMENT1)], 'drawBuffersWEBGL([NONE, COLOR_ATTACHMENT1])'],
  ['clear', [GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT], 'clear(COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT)'],
  ['clear', [GL.COLOR_BUFFER_BIT | 1], 'clear(16385)'],
  ['enable', [0x1234], 'enable(0x1234)'],
  ['texParameteri', [GL.TEXTURE_2D, GL.TEXTURE_WRAP_S, GL.REPEAT], 'texParameteri(TEXTURE_2D, TEXTURE_WRAP_S, REPEAT)'],
  ['texParameteri', [GL.TEXTURE_2D, GL.TEXTURE_MAX_LEVEL, 4], 'texParameteri(TEXTURE_2D, TEXTURE_MAX_LEVEL, 4)'],
  ['bindTexture', [GL.TEXTURE_2D, 3], 'bindTexture(TEXTURE_2D, texture 3)'],
  ['uniform2fv', [7, Float32Array.of(0.1, 2)], 'uniform2fv(tint, [0.1, 2])'],
  ['bufferSubData', [GL.ARRAY_BUFFER, 8, bytesOf(new Uint8Array(12))], 'bufferSubData(ARRAY_BUFFER, 8, <12 bytes>)'],
  ['futureCallEXT', [1, 'a'], 'futureCallEXT(1, "a")'],
])('%s', (name, args, text) => {
  expect(formatCall({ name, args, result: null }, (id) => (id === 7 ? 'tint' : undefined))).toBe(text);
});
