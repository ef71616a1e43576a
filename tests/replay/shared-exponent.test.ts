import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeSharedExponent, encodeSharedExponent } from '../../src/formats/floats.ts';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import * as make from './frames.ts';

// No software GPU offers this format as a target, so the codec, which the browser does check, stands in.
test('a shared-exponent target keeps what the format can hold', async () => {
  const gpu = new SoftwareGpu();
  const channel = fc.tuple(fc.integer({ min: -99, max: 4095 }), fc.integer({ min: -30, max: 6 }));
  const drawn = fc.sample(fc.tuple(channel, channel, channel), { seed: 1, numRuns: 200 });
  const colors = [[511.75, 3, 0.4], ...drawn.map((color) => color.map(([steps, power]) => steps * 2 ** power))];
  const target = make.targets(1, 1, { format: 'rgb9_e5' });
  const replay = gpu.load(make.capture(colors.map((color) => make.clear(target, [...color, 1]))));
  for (const [draw, color] of colors.entries()) {
    await replay.seek({ frame: 0, draw });
    const { bytes } = replay.readSurface(target.colors[0], 'color');
    expect([...new Float32Array(bytes.buffer)]).toEqual([...decodeSharedExponent(encodeSharedExponent(color)), 1]);
  }
});
