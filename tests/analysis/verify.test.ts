import { expect, test } from 'vitest';
import { verify } from '../../src/analysis/verify.ts';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import { GREEN, SIZE, captureOf, present, scene, scenePixels } from '../api/scene.ts';
import * as make from '../replay/frames.ts';

const gpu = new SoftwareGpu();

function check(frames, options) {
  const capture = captureOf(...frames);
  const replay = gpu.load(capture);
  return verify(capture, (work) => work(replay), options);
}

/** The scene, recorded with the red of its first pixels raised. */
function recordedWith(pixels, by) {
  const { target, contexts } = scene();
  const recorded = scenePixels();
  for (let i = 0; i < pixels; i++) recorded.bytes[i * 4] += by;
  return [...contexts, present(target, recorded)];
}

function readback(target, rect, recorded) {
  return make.context({ kind: 'readImage', source: target.colors[0], rect, recorded: () => recorded }, target);
}

function onePixel(format, cleared, values) {
  const target = make.targets(1, 1, { format });
  const recorded = { format, width: 1, height: 1, bytes: new Uint8Array(values.buffer) };
  return [make.clear(target, cleared), readback(target, { x: 0, y: 0, width: 1, height: 1 }, recorded)];
}

test.each([
  { pixels: 0, by: 0, percent: 0, ok: true },
  { pixels: (SIZE * SIZE) / 2, by: 8, percent: 0, ok: true },
  { pixels: 4, by: 9, percent: 1, ok: true },
  { pixels: 5, by: 9, percent: 1.25, ok: false },
])('$pixels pixels of 400 that are off by $by give $percent%', async ({ pixels, by, percent, ok }) => {
  expect(await check([recordedWith(pixels, by)])).toMatchObject({ ok, checks: [{ differingPercent: percent, ok }] });
});

test('the tolerance moves the limit both ways', async () => {
  expect((await check([recordedWith(5, 9)], { tolerancePercent: 2 })).ok).toBe(true);
  expect((await check([recordedWith(1, 9)], { tolerancePercent: 0 })).ok).toBe(false);
});

test('a draw that is left out fails', async () => {
  const result = await check([recordedWith(0, 0).toSpliced(2, 1)]);
  expect(result).toMatchObject({ ok: false, checks: [{ differingPercent: 25 }] });
});

test('every frame is checked, unless one is named', async () => {
  const frames = [recordedWith(40, 99), recordedWith(0, 0)];
  expect(await check(frames)).toMatchObject({ ok: false, checks: [{ ok: false }, { ok: true }] });
  expect(await check(frames, { frame: 1 })).toMatchObject({ ok: true, checks: [{ frame: 1, draw: 3 }] });
});

test('nothing to check is not ok', async () => {
  const { target, contexts } = scene();
  expect(await check([[...contexts, present(target)]])).toEqual({ ok: false, checks: [], problems: [] });
});

test('a readback is checked at its own moment, and only where it lies on the image', async () => {
  const { target, contexts } = scene();
  const recorded = { format: 'rgba8', width: 2, height: 1, bytes: Uint8Array.from([9, 99, 9, 9, ...GREEN]) };
  const read = readback(target, { x: -1, y: SIZE - 1, width: 2, height: 1 }, recorded);
  expect((await check([[...contexts, read, make.clear(target)]])).ok).toBe(true);
  expect((await check([contexts.toSpliced(2, 0, read)])).ok).toBe(false);
});

test.each([
  { replayed: 5000, recorded: 5020, ok: true },
  { replayed: 5000, recorded: 5100, ok: false },
  { replayed: 1e-9, recorded: 2e-9, ok: false },
  { replayed: 1, recorded: NaN, ok: false },
  { replayed: 1, recorded: Infinity, ok: false },
])('floats compare relatively: $replayed and $recorded', async ({ replayed, recorded, ok }) => {
  const frame = onePixel('rgba32f', [replayed, 0, 0, 1], Float32Array.of(recorded, 0, 0, 1));
  expect((await check([frame])).ok).toBe(ok);
});

test('integers compare exactly, whatever the tolerance', async () => {
  const frame = (recorded) => onePixel('rgba32ui', [70000, 0, 0, 1], Uint32Array.of(recorded, 0, 0, 1));
  expect((await check([frame(70000)])).ok).toBe(true);
  expect((await check([frame(70001)], { tolerancePercent: 100 })).ok).toBe(false);
});

test('buffers compare byte for byte', async () => {
  const source = make.buffer(Uint8Array.of(1, 2, 3, 4));
  const frame = (...bytes) => [
    make.context({ kind: 'readBuffer', source, recorded: () => Uint8Array.from(bytes) }, make.targets(1, 1)),
  ];
  expect((await check([frame(1, 2, 3, 4)])).ok).toBe(true);
  expect(await check([frame(1, 2, 3, 5)])).toMatchObject({ ok: false, checks: [{ differingPercent: 25 }] });
});

test('bytes of a buffer that came from pixels compare as pixels, until they are overwritten', async () => {
  const target = make.targets(2, 1, { format: 'rgba8' });
  const [packed, copy] = [0, 1].map(() => make.buffer(new Uint8Array(12)));
  const part = (buffer, offset, byteLength) => ({ ...buffer, offset, byteLength });
  const destination = { buffer: part(packed, 4, 8), format: 'rgba8', offset: 0, pitch: 8, layerPitch: 8 };
  const rect = { x: 0, y: 0, width: 2, height: 1 };
  const passes = async (at, value) => {
    const recorded = Uint8Array.of(0, 0, 0, 0, 255, 0, 0, 255, 255, 0, 0, 7).with(at, value);
    const operations = [
      { kind: 'copyImageToBuffer', source: target.colors[0], rect, destination },
      { kind: 'copyBuffer', source: packed, destination: copy },
      { kind: 'uploadBuffer', destination: part(copy, 11, 1), read: () => Uint8Array.of(7) },
      { kind: 'readBuffer', source: part(copy, 1, 11), recorded: () => recorded.subarray(1) },
    ];
    const contexts = operations.map((operation) => make.context(operation, target));
    return (await check([[make.clear(target, [1, 0, 0, 1]), ...contexts]])).ok;
  };
  expect([await passes(4, 250), await passes(10, 8)]).toEqual([true, true]);
  expect([await passes(4, 240), await passes(3, 1), await passes(11, 8)]).toEqual([false, false, false]);
});

test('what the replay cannot do is reported', async () => {
  const unsupported = make.context({ kind: 'unsupported', reason: 'Telepathy', writes: [] }, make.targets(1, 1));
  const { problems } = await check([[unsupported, ...recordedWith(0, 0)]]);
  expect(problems).toEqual([{ frame: 0, draw: 0, message: expect.stringContaining('Telepathy') }]);
});
