import fc from 'fast-check';
import { expect, it } from 'vitest';
import { convertPixels, readPixel } from '../../src/formats/pixel-codec.ts';
import { PIXEL_FORMATS, aspectsOf, isIntegerFormat } from '../../src/formats/pixel-formats.ts';

const pixel = (format, array) => ({ format, width: 1, height: 1, bytes: new Uint8Array(array.buffer) });
const colorFormats = Object.keys(PIXEL_FORMATS).filter((format) => aspectsOf(format)[0] === 'color');

const images = (width) =>
  fc.constantFrom(...colorFormats).chain((format) => {
    const length = width * PIXEL_FORMATS[format].bytes;
    return fc
      .uint8Array({ minLength: length, maxLength: length })
      .map((bytes) => ({ format, width, height: 1, bytes }));
  });

it.each([
  ['rgb565', Uint16Array.of(0xf800), [1, 0, 0]],
  ['rgba4', Uint16Array.of(0xf503), [1, 5 / 15, 0, 3 / 15]],
  ['rgb5_a1', Uint16Array.of(0x07c1), [0, 1, 0, 1]],
  ['rgb10_a2ui', Uint32Array.of(0xc0300801), [1, 2, 3, 3]],
  ['r11f_g11f_b10f', Uint32Array.of((15 << 6) | ((16 << 6) << 11) | ((14 << 5) << 22)), [1, 2, 0.5]],
  ['rgb9_e5', Uint32Array.of(256 | (128 << 9) | (16 << 27)), [1, 0.5, 0]],
  ['rg8_snorm', Int8Array.of(-128, 127), [-1, 1]],
  ['r32ui', Uint32Array.of(0xffffffff), [0xffffffff]],
  ['r32i', Int32Array.of(-5), [-5]],
  ['depth24_stencil8', Uint32Array.of(0xffffff07), [1, 7]],
  ['depth32f_stencil8', Uint32Array.of(0x3f000000, 9), [0.5, 9]],
])('reads a pixel of %s', (format, array, values) => {
  expect(readPixel(pixel(format, array), 0, 0)).toEqual(values);
});

it.each([
  ['rgb8', Uint8Array.of(1, 2, 3), 'rgba8', [1, 2, 3, 255]],
  ['la8', Uint8Array.of(7, 9), 'rgba8', [7, 7, 7, 9]],
  ['a8', Uint8Array.of(9), 'rgba8', [0, 0, 0, 9]],
  ['rgba8', Uint8Array.of(1, 2, 3, 4), 'la8', [1, 4]],
  ['srgb8', Uint8Array.of(128, 0, 0), 'rgba8', [128, 0, 0, 255]],
  ['rg32f', Float32Array.of(2, -1), 'rgba8', [255, 0, 0, 255]],
  ['r8ui', Uint8Array.of(200), 'rgba8ui', [200, 0, 0, 1]],
  ['depth24_stencil8', Uint32Array.of(0xffffff07), 'r32ui', [7, 0, 0, 0]],
  ['depth24_stencil8', Uint32Array.of(0xffffff07), 'depth32f', [0, 0, 0x80, 0x3f]],
  ['r32ui', Uint32Array.of(7), 'stencil8', [7]],
  ['depth32f', Float32Array.of(1), 'depth24', [255, 255, 255, 0]],
])('converts %s (%o) to %s', (format, array, to, bytes) => {
  expect([...convertPixels(pixel(format, array), to).bytes]).toEqual(bytes);
});

it('keeps every value through the wide format and back', () => {
  const property = fc.property(images(3), (image) => {
    const signed = PIXEL_FORMATS[image.format].channels[0].kind === 'sint';
    const wide = isIntegerFormat(image.format) ? (signed ? 'rgba32i' : 'rgba32ui') : 'rgba32f';
    const back = convertPixels(convertPixels(image, wide), image.format);
    for (const x of [0, 1, 2]) expect(readPixel(back, x, 0)).toEqual(readPixel(image, x, 0));
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

it('gives a pixel in a large image, at any alignment, the value that it gives it alone', () => {
  const property = fc.property(images(1), fc.constantFrom(...colorFormats), (single, to) => {
    const large = new Uint8Array(65536 * single.bytes.length + 1).subarray(1);
    large.set(single.bytes, large.length - single.bytes.length);
    const converted = convertPixels({ ...single, width: 256, height: 256, bytes: large }, to);
    expect(readPixel(converted, 255, 255)).toEqual(readPixel(convertPixels(single, to), 0, 0));
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});
