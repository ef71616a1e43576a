import { statSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { openCapture } from '../../src/node/open-capture.ts';
import { packagePath } from '../../src/node/paths.ts';

const file = packagePath('public/sample.drawback');
const session = await openCapture(file);
afterAll(() => session.dispose());

const { summaries } = session.outline();
const lastDraw = (mesh) => summaries.findLastIndex(({ name }) => name.startsWith(`${mesh} · `));

function samplersOf(mesh) {
  const { textures } = session.details({ draw: lastDraw(mesh) });
  return Object.fromEntries(textures.map((binding) => [binding.sampler, binding]));
}

test('is under 4 MB, with frames of several hundred draws in named passes', () => {
  const { frames, notes } = session.info();
  expect(statSync(file).size).toBeLessThan(4_000_000);
  expect(notes).toEqual([]);
  expect(frames.length).toBeGreaterThan(1);
  expect(frames[0].draws).toBeGreaterThan(300);
  const names = frames[0].passes.map(({ name }) => name);
  expect(names.slice(0, 4)).toEqual(['Shadow map', 'Reflection', 'Main view', 'Bloom highlights']);
  expect(frames[0].passes.at(-1)).toMatchObject({ name: 'Tone mapping', width: 1280, height: 720 });
});

test('has shadows, textured PBR, instancing, particles and a skinned character with blend shapes', () => {
  expect(Object.keys(samplersOf('Deck planks'))).toEqual(
    expect.arrayContaining(['map', 'normalMap', 'roughnessMap', 'envMap', 'directionalShadowMap[0]']),
  );
  expect(summaries[lastDraw('Deck planks')].instances).toBeGreaterThan(50);
  expect(session.details({ draw: lastDraw('Fireflies') }).inputs).toContainEqual({
    label: 'Primitives',
    value: 'points',
  });
  expect(Object.keys(samplersOf('Sailor'))).toEqual(expect.arrayContaining(['boneTexture', 'morphTargetsTexture']));
});

test('replays as it was recorded', async () => {
  expect(await session.verify()).toMatchObject({ ok: true, checks: [{ ok: true }, { ok: true }], problems: [] });
});

test('has faults worth finding, and shadows that show', async () => {
  expect(samplersOf('Crate').map.sampling).toContain('no mips');
  expect((await session.counters()).draws[lastDraw('Crate')].triangles).toBe(432);

  const steps = ['remove-redundancy', 'sort-front-to-back', 'disable-draws:pass=Shadow map'];
  const [lean, sorted, shadowless] = (await session.whatIf({ steps })).steps;
  expect(lean.after.commands).toBeLessThan(0.9 * lean.before.commands);
  expect(sorted.after.fragmentsShaded).toBeLessThan(0.9 * sorted.before.fragmentsShaded);
  expect([lean.differingPixels, sorted.differingPixels]).toEqual([0, 0]);
  expect(shadowless.differingPixels).toBeGreaterThan(0.01 * 1280 * 720);
});
