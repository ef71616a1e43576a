import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import { nodeThreads } from '../../src/workers/node-threads.ts';
import * as make from './frames.ts';

const straightGpu = new SoftwareGpu();
const walkers = [
  { name: 'one thread', gpu: new SoftwareGpu() },
  { name: 'two threads', gpu: new SoftwareGpu({ threads: nodeThreads(2) }) },
  {
    name: 'five threads and room for few checkpoints',
    gpu: new SoftwareGpu({ threads: nodeThreads(5), checkpointBytes: 1 << 20 }),
  },
];
afterAll(() => walkers.forEach(({ gpu }) => gpu.dispose()));

const PROGRAMS = [
  make.program('color = vec4(fract(at.xyz * 3.0), 0.6);'),
  make.program('if (fract(at.x * 5.0) < 0.3) discard; color = vec4(abs(at.yxz), 0.4);'),
  make.program('color = vec4(0.2, at.x, dFdx(at.y) * 40.0, 0.8); gl_FragDepth = fract(at.y);'),
  make.program('color = texture(map, at.xy) + 0.1;', 'uniform sampler2D map;'),
];
const COUNTING = {
  ...make.STENCIL_FACE,
  compare: 'greaterEqual',
  reference: 2,
  pass: 'increment',
  depthFail: 'invert',
};
const STATES = [
  {},
  { blend: make.blending('srcAlpha', 'oneMinusSrcAlpha'), depth: { test: true, write: false, compare: 'less' } },
  { stencil: { test: true, front: COUNTING, back: make.STENCIL_FACE } },
  { depth: { test: false }, scissor: { x: 13, y: 7, width: 90, height: 61 } },
];

/** Small triangles enough for several jobs, or a few that reach past the near plane. */
function mesh(seed, vertices) {
  const random = () => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * 2 - 1;
  const size = vertices > 100 ? 0.1 : 1.2;
  let centre;
  return Float32Array.from(
    Array.from({ length: vertices }, (_, i) => {
      if (i % 3 === 0) centre = [random(), random(), random()];
      return [...centre.map((part) => part + size * random()), 1 + 0.3 * size * random()];
    }).flat(),
  );
}

const step = fc.record({
  kind: fc.constantFrom('draw', 'draw', 'draw', 'draw', 'draw', 'clear', 'upload', 'resolve'),
  offscreen: fc.boolean(),
  program: fc.nat(3),
  state: fc.nat(3),
  mesh: fc.nat(2),
  topology: fc.constantFrom('triangles', 'triangles', 'triangles', 'lines', 'points'),
  instances: fc.constantFrom(1, 1, 3),
  seed: fc.nat(),
});

function build(frames) {
  const screen = make.targets(200, 150, { samples: 4 });
  const texture = make.targets(130, 70, { bytes: Uint8Array.from({ length: 130 * 70 * 4 }, (_, i) => i * 7) });
  const meshes = [12, 30, 6600].map((vertices) => make.buffer(mesh(vertices, vertices)));
  const contextOf = ({ kind, offscreen, program, state, mesh: which, topology, instances, seed }) => {
    const target = offscreen && program < 3 ? texture : screen;
    if (kind === 'clear') return make.clear(target, [0.1, (seed % 10) / 10, 0.3, 1], STATES[state]);
    if (kind === 'upload') {
      const read = () => new Uint8Array(mesh(seed, 6).buffer);
      return make.context({ kind: 'uploadBuffer', destination: { ...meshes[which], byteLength: 96 }, read }, target);
    }
    if (kind === 'resolve') {
      const rect = { x: seed % 50, y: 3, width: 70, height: 60 };
      const parts = [{ aspect: 'color', source: screen.colors[0], destination: texture.colors[0] }];
      return make.context({ kind: 'copyImage', parts, from: rect, to: rect, filter: 'nearest' }, target);
    }
    const textures = program === 3 ? [make.sampling(texture)] : [];
    return make.draw(
      target,
      meshes[which],
      { ...STATES[state], program: PROGRAMS[program], textures },
      { topology, instances },
    );
  };
  const digest = (replay) => {
    const hash = createHash('sha1');
    for (const { colors, depth, samples } of [screen, texture]) {
      for (let sample = 0; sample < samples; sample++) {
        hash.update(replay.readSurface(colors[0], 'color', sample).bytes);
        for (const aspect of ['depth', 'stencil']) hash.update(replay.readSurface(depth, aspect, sample).bytes);
      }
    }
    for (const view of meshes) hash.update(replay.readBuffer(view));
    return hash.digest('hex');
  };
  return { capture: make.capture(...frames.map((steps) => steps.map(contextOf))), digest };
}

const frames = fc.array(fc.array(step, { minLength: 6, maxLength: 14 }), { minLength: 1, maxLength: 2 });
const move = fc.record({
  kind: fc.constantFrom('back', 'back', 'on', 'on', 'jump', 'jump', 'checkpoints', 'overdraw', 'abort'),
  to: fc.nat(),
});

test.each(walkers)('any walk ends on the bytes and counters of a straight replay, on $name', async ({ gpu }) => {
  const pictures = new Set();
  await fc.assert(
    fc.asyncProperty(frames, fc.array(move, { minLength: 5, maxLength: 10 }), async (steps, walk) => {
      const { capture, digest } = build(steps);
      const positions = steps.flatMap((list, frame) =>
        Array.from({ length: list.length + 1 }, (_, i) => ({ frame, draw: i - 1 })),
      );
      const walker = gpu.load(capture);
      let at = positions.length - 1;
      for (const { kind, to } of walk) {
        const elsewhere = positions[to % positions.length];
        if (kind === 'checkpoints') await walker.buildCheckpoints(elsewhere.frame);
        if (kind === 'overdraw') await walker.overdraw(0, elsewhere);
        if (kind === 'abort')
          await walker.buildCheckpoints(elsewhere.frame, AbortSignal.timeout(1)).catch(expectTimeout);
        at = (kind === 'back' ? at + positions.length - 1 : kind === 'on' ? at + 1 : to) % positions.length;
        await walker.seek(positions[at]);

        const straight = straightGpu.load(capture);
        await straight.seek(positions[at]);
        const expected = digest(straight);
        straight.dispose();
        pictures.add(expected);
        expect(digest(walker)).toBe(expected);
      }
      const straight = straightGpu.load(capture);
      for (const frame of steps.keys()) expect(await walker.result(frame)).toEqual(await straight.result(frame));
      for (const replay of [walker, straight]) replay.dispose();
    }),
    { seed: 2, numRuns: 15, endOnFailure: true },
  );
  expect(pictures.size).toBeGreaterThan(50);
});

function expectTimeout(error) {
  expect(error.name).toBe('TimeoutError');
}

test('a position outside the capture is refused', async () => {
  const replay = straightGpu.load(make.capture([make.clear(make.targets(4, 4))]));
  await expect(replay.seek({ frame: 0, draw: 1 })).rejects.toThrow(/no draw 1 in frame 0/);
});

test('playing runs every draw again, though a checkpoint holds the result', async () => {
  const target = make.targets(64, 64);
  const replay = straightGpu.load(
    make.capture([make.draw(target, make.rectangle(-1, -1, 1, 1), { program: PROGRAMS[0] })]),
  );
  await replay.buildCheckpoints(0);
  const countersAfter = async (go) => {
    await replay.seek({ frame: 0, draw: -1 });
    await go({ frame: 0, draw: 0 });
    return (await replay.result(0)).counters[0];
  };
  // A draw that runs again gets a new record of its counts.
  const [first] = (await replay.result(0)).counters;
  expect(await countersAfter((end) => replay.seek(end))).toBe(first);
  expect(await countersAfter((end) => replay.play(end))).not.toBe(first);
});
