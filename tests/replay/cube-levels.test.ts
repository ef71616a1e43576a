import { expect, test } from 'vitest';
import { readPixel } from '../../src/formats/pixel-codec.ts';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import { capture, draw, program, rectangle, sampling, surface, targets } from './frames.ts';

test('each pixel of a quad takes the mip level of its own place on the cube', async () => {
  // Every texel holds the number of its level, so a trilinear read gives the level of detail.
  const levels = [64, 32, 16, 8, 4, 2, 1].map((size, level) => {
    const bytes = new Uint8Array(new Float32Array(size * size).fill(level).buffer);
    return Array.from({ length: 6 }, () => surface('r32f', size, size, { bytes }).image);
  });
  const target = targets(2, 2, { format: 'r32f' });
  const plain = sampling(target);
  const binding = {
    ...plain,
    texture: { ...plain.texture, kind: 'cube', levels },
    sampler: { ...plain.sampler, mipFilter: 'linear' },
  };
  const shader = program(
    'color = texture(map, vec3(0.25, 0, 1) * (gl_FragCoord.x + 0.5) + vec3(0, 0.5 * gl_FragCoord.y - 0.25, 0));',
    'uniform samplerCube map;',
  );

  const replay = new SoftwareGpu().load(
    capture([draw(target, rectangle(-1, -1, 1, 1), { program: shader, textures: [binding] })]),
  );
  await replay.seek({ frame: 0, draw: 0 });
  const pixels = replay.readSurface(target.colors[0], 'color');
  // A step up is 0.5 at distances 1 and 2, and a face is 2 across and 64 texels: 16 texels, and then 8.
  expect(readPixel(pixels, 0, 0)[0]).toBeCloseTo(4, 1);
  expect(readPixel(pixels, 1, 0)[0]).toBeCloseTo(3, 1);
});
