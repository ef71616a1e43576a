import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import { blending, buffer, capture, clear, draw, program, RASTER, rectangle, targets } from './frames.ts';

const gpu = new SoftwareGpu();
const white = program('color = vec4(1);');

async function run(...draws) {
  const replay = gpu.load(capture(draws));
  return { replay, ...(await replay.result(0)) };
}

describe('counters, worked out on paper', () => {
  test.each([1, 4])('a near half hides half of a far whole, with %i samples', async (samples) => {
    const target = targets(200, 100, { samples });
    const { counters, depthRanges, replay } = await run(
      clear(target),
      draw(target, rectangle(-1, -1, 0, 1, -0.5), { program: white }),
      draw(target, rectangle(-1, -1, 1, 1, 0.5), { program: white }),
    );
    expect(counters[1]).toMatchObject({
      vertices: 6,
      triangles: 2,
      trianglesCulled: 0,
      samplesPassed: 10_000 * samples,
    });
    expect(counters[2].samplesPassed).toBe(10_000 * samples);
    expect(depthRanges).toEqual([undefined, { min: 0.25, max: 0.25 }, { min: 0.75, max: 0.75 }]);
    if (samples === 4) return;
    expect(counters[2]).toMatchObject({ fragments: 20_000, fragmentsShaded: 10_000 });
    const overdraw = await replay.overdraw(0, { frame: 0, draw: 2 });
    expect(new Set(new Uint32Array(overdraw.bytes.buffer))).toEqual(new Set([1]));
  });

  test('drawn back to front, the hidden half counts as shaded twice', async () => {
    const target = targets(200, 100);
    const { counters, replay } = await run(
      draw(target, rectangle(-1, -1, 1, 1, 0.5), { program: white }),
      draw(target, rectangle(-1, -1, 0, 1, -0.5), { program: white }),
    );
    expect(counters.map(({ fragmentsShaded }) => fragmentsShaded)).toEqual([20_000, 10_000]);
    const counts = new Uint32Array((await replay.overdraw(0, { frame: 0, draw: 1 })).bytes.buffer);
    expect([counts[99], counts[100]]).toEqual([2, 1]);
  });

  test('triangles that face away, lie off screen or miss every sample are culled', async () => {
    const target = targets(64, 64);
    const vertices = [
      rectangle(1, -1, -1, 1),
      rectangle(2, 2, 3, 3),
      rectangle(0, 0, 0.001, 0.001),
      rectangle(-1, -1, 1, 1, 2),
      rectangle(-1, -1, 1, 1),
    ].flat();
    const { counters } = await run(draw(target, vertices, { program: white, raster: { ...RASTER, cull: 'back' } }));
    expect(counters[0]).toMatchObject({ triangles: 10, trianglesCulled: 8, fragments: 4096 });
  });

  test('discarded fragments are shaded but do not pass, even where a later draw hides them', async () => {
    const target = targets(64, 64);
    const holed = program('if (at.x < 0.0) discard; color = vec4(1);');
    const { counters } = await run(
      draw(target, rectangle(-1, -1, 1, 1), { program: holed, depth: { test: true, write: false, compare: 'less' } }),
      draw(target, rectangle(-1, -1, 1, 1), { program: holed }),
      draw(target, rectangle(-1, -1, 1, 1, -0.5), { program: white }),
    );
    for (const index of [0, 1]) expect(counters[index]).toMatchObject({ fragmentsShaded: 4096, samplesPassed: 2048 });
  });

  test('a draw ties only where it meets an equal depth', async () => {
    const target = targets(64, 64);
    const at = (z) => draw(target, rectangle(-1, -1, 1, 1, z), { program: white });
    expect((await run(at(0), at(0.5), at(0))).depthTies).toEqual([false, false, true]);
  });
});

test('a fan round any point covers each sample exactly once, however far it is clipped', async () => {
  const coordinate = fc.integer({ min: -99, max: 99 }).map((n) => n / 100);
  const additive = { program: white, blend: blending('one', 'one'), depth: { test: false } };
  await fc.assert(
    fc.asyncProperty(
      coordinate,
      coordinate,
      fc.constantFrom(1.5, 40, 1e5),
      fc.constantFrom(1, 4),
      async (x, y, reach, samples) => {
        const target = targets(131, 77, { samples, format: 'rgba16f' });
        const rim = Array.from({ length: 18 }, (_, i) => {
          const [angle, w] = [((i % 17) / 17) * 2 * Math.PI, 1 + ((i % 17) % 3)];
          return [Math.cos(angle) * reach * w, Math.sin(angle) * reach * w, 0, w];
        });
        const { replay } = await run(draw(target, [x, y, 0, 1, ...rim.flat()], additive, { topology: 'triangleFan' }));
        for (let sample = 0; sample < samples; sample++) {
          const { bytes } = replay.readSurface(target.colors[0], 'color', sample);
          expect(new Set(new Float32Array(bytes.buffer))).toEqual(new Set([1]));
        }
        replay.dispose();
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});

describe('untrusted input', () => {
  test('a loop that never ends becomes a problem on its draw', async () => {
    const target = targets(256, 256);
    const endless = program('color = vec4(0); while (at.x < 2.0) color += 1.0;');
    const { problems } = await run(clear(target), draw(target, rectangle(-1, -1, 1, 1), { program: endless }));
    expect(problems).toEqual([{ draw: 1, message: expect.stringMatching(/turns of its loops/) }]);
  });

  test('indices past the vertices, and positions that are not numbers, draw nothing wild', async () => {
    const target = targets(64, 64);
    const indices = { buffer: buffer(Uint32Array.of(0, 1, 4_000_000_000)), bytesPerIndex: 4, restart: true };
    const { counters, problems } = await run(
      draw(target, rectangle(-1, -1, 1, 1).slice(0, 12), { program: white }, { indices, count: 3 }),
      draw(target, [NaN, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 0, Infinity, 0, 0, 1, 0, 1, 0, 1], {
        program: white,
      }),
    );
    expect(problems).toEqual([]);
    expect(counters.map(({ trianglesCulled }) => trianglesCulled)).toEqual([0, 2]);
  });

  test('an absurd count is refused at once', async () => {
    const target = targets(8, 8);
    const { problems } = await run(draw(target, rectangle(-1, -1, 1, 1), { program: white }, { instances: 2 ** 30 }));
    expect(problems[0].message).toMatch(/more than 268,435,456 vertices/);
  });
});

test('binning starts again when its memory runs out', async () => {
  const target = targets(2048, 2048);
  const slivers = Array.from({ length: 3000 }, () => [-1, -1, 0, 1, 1, 0.999, 0, 1, 1, 1, 0, 1]).flat();
  const one = await run(draw(target, slivers.slice(0, 12), { program: white }));
  const all = await run(draw(target, slivers, { program: white }));
  expect(one.counters[0].fragments).toBeGreaterThan(1000);
  expect(all.counters[0].fragments).toBe(3000 * one.counters[0].fragments);
});
