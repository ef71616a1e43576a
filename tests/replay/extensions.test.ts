import { expect, test } from 'vitest';
import { readPixel } from '../../src/formats/pixel-codec.ts';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import { blending, capture, clear, draw, program, programOf, RASTER, rectangle, targets } from './frames.ts';

/* Worked out on paper. SwiftShader has neither dual-source blending nor a choice of provoking vertex. */

const gpu = new SoftwareGpu();

async function colorsAt(target, draws, ...points) {
  const replay = gpu.load(capture(draws));
  expect((await replay.result(0)).problems).toEqual([]);
  const pixels = replay.readSurface(target.colors[0], 'color');
  return points.map(([x, y]) => readPixel(pixels, x, y));
}

test('a second output weighs the destination', async () => {
  const target = targets(4, 4, { format: 'rgba32f' });
  const dual = program(
    'color = vec4(1, 2, 3, 4); weight = vec4(0.5, 0.25, 0, 1);',
    'layout(location = 0, index = 1) out vec4 weight;',
  );
  const state = { program: dual, blend: blending('secondAlpha', 'oneMinusSecondColor') };
  const draws = [clear(target, [8, 8, 8, 8]), draw(target, rectangle(-1, -1, 1, 1), state)];
  expect(await colorsAt(target, draws, [1, 2])).toEqual([[5, 8, 11, 4]]);
});

test.each([
  ['triangleStrip', 'last', [2, 3]],
  ['triangleStrip', 'first', [0, 1]],
  ['triangleFan', 'last', [3, 2]],
  ['triangleFan', 'first', [2, 1]],
])('flat varyings of a %s come from the %s vertex', async (topology, provoking, expected) => {
  const target = targets(8, 8, { format: 'r32f' });
  const numbered = programOf(
    'in vec4 position; flat out float id; void main() { id = float(gl_VertexID); gl_Position = position; }',
    'flat in float id; out vec4 color; void main() { color = vec4(id); }',
  );
  const corners = [
    [-1, -1],
    [1, -1],
    ...(topology === 'triangleFan'
      ? [
          [1, 1],
          [-1, 1],
        ]
      : [
          [-1, 1],
          [1, 1],
        ]),
  ];
  const state = { program: numbered, raster: { ...RASTER, provoking, cull: 'back' } };
  const draws = [
    draw(
      target,
      corners.flatMap((corner) => [...corner, 0, 1]),
      state,
      { topology },
    ),
  ];
  expect((await colorsAt(target, draws, [0, 4], [7, 4])).map(([red]) => red)).toEqual(expected);
});

test('a varying without perspective stays linear on the screen when its triangle is clipped', async () => {
  const target = targets(8, 8, { format: 'r32f' });
  const enable = '#extension GL_NV_shader_noperspective_interpolation : require\n';
  const linear = programOf(
    `${enable} in vec4 position; noperspective out float x; void main() { x = position.x / position.w; gl_Position = position; }`,
    `${enable} noperspective in float x; out vec4 color; void main() { color = vec4(x); }`,
  );
  const pastFarPlane = [-1, -3, 0, 1, 12, 0, 6, 4, -1, 3, 0, 1];
  const [[x]] = await colorsAt(target, [draw(target, pastFarPlane, { program: linear })], [6, 4]);
  expect(x).toBeCloseTo(0.625, 3);
});
