import { describe, expect, it } from 'vitest';
import { verify } from '../../src/analysis/verify.ts';
import { openCapture } from '../../src/capture/open.ts';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import { recordHtml, useBrowser } from '../support/browser.ts';
import * as scenes from './browser-scenes.ts';
import { pageOf } from './page-kit.ts';
import { contextsOf } from './script.ts';

const browser = useBrowser();
const gpu = new SoftwareGpu();

/** Records a scene, and expects every stored picture and readback from the replay, with no pixel to spare. */
async function expectMatch(scene, api, { frames = 1, ...attributes } = {}) {
  const page = pageOf(scene, api, attributes);
  const file = await recordHtml(await browser(), page, { fromStart: true, frames });
  const capture = openCapture(file);
  const replay = gpu.load(capture);
  const { checks, problems } = await verify(capture, (work) => work(replay), { tolerancePercent: 0 });
  replay.dispose();
  expect([...capture.notes, ...problems, ...checks.filter(({ ok }) => !ok)]).toEqual([]);
  expect(checks.filter(({ kind }) => kind === 'picture')).toHaveLength(frames);
  // A scene that failed before it drew would match too.
  const { bytes } = contextsOf(capture, 'present').at(-1).operation.recorded();
  expect(new Set(bytes).size).toBeGreaterThan(8);
  return contextsOf(capture, 'draw').flatMap(({ skipped }) => skipped ?? []);
}

describe.each(['webgl', 'webgl2'])('%s replays as the browser drew', (api) => {
  it.each(
    [
      [scenes.unpackState, {}],
      [scenes.incompleteTextures, {}],
      [scenes.copiesToTextures, {}],
      [scenes.copiesToTextures, { antialias: true }],
      [scenes.instancesAndVertexArrays, {}],
      [scenes.depthAndStencil, { stencil: true }],
      [scenes.oneTileAFrame, { frames: 5, alpha: false }],
      [scenes.oneTileAFrame, { frames: 5, preserveDrawingBuffer: true, antialias: true }],
    ].map(([scene, options]) => [scene.name, options, scene]),
  )('%s %o', async (_, options, scene) => {
    expect(await expectMatch(scene, api, options)).toEqual([]);
  });

  it('a feedback loop, which stays as a dropped draw', async () => {
    expect(await expectMatch(scenes.feedbackLoop, api)).toEqual([
      expect.stringContaining('Feedback loop: map samples'),
    ]);
  });
});

for (const scene of [
  scenes.sizedFormatsAndLayers,
  scenes.blitsAndDrawBuffers,
  scenes.cubeFacesAndLayers,
  scenes.uniformBlocks,
]) {
  it(`webgl2 replays as the browser drew: ${scene.name}`, async () => {
    expect(await expectMatch(scene, 'webgl2')).toEqual([]);
  });
}
