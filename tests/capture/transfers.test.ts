import { expect, test } from 'vitest';
import { verify } from '../../src/analysis/verify.ts';
import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import { useBrowser } from '../support/browser.ts';
import * as copies from './copy-scenes.ts';
import { recordScene } from './transfer-kit.ts';
import * as scenes from './transfer-scenes.ts';

const browser = useBrowser();
const gpu = new SoftwareGpu();

test.each(
  [
    [scenes.everyUpload, 65, { argument: false }],
    [scenes.everyUpload, 65, { argument: true }],
    [scenes.throughPixelBuffers, 3, {}],
    [scenes.throughPixelBuffers, 3, { attributes: { antialias: true } }],
    [scenes.stencilTexturing, 2, { when: 'window.ready', frames: 2 }],
    [scenes.smallFloatTarget, 2, {}],
    [copies.everyBlit, 56, {}],
    [copies.mipChains, 26, {}],
    [copies.flippedAndPremultiplied, 11, {}],
    [copies.canvasStorage, 5, { frames: 6 }],
    [copies.canvasStorage, 5, { frames: 6, attributes: { antialias: true, premultipliedAlpha: false } }],
  ].map(([scene, checks, options]) => [scene.name, options, scene, checks]),
)('%s replays as the browser ran it %o', async (_, options, scene, leastChecks) => {
  const capture = await recordScene(await browser(), scene, options);
  const replay = gpu.load(capture);
  const { checks, problems } = await verify(capture, (work) => work(replay), { tolerancePercent: 0 });
  replay.dispose();
  const skipped = capture.frames.flatMap(({ draws }) => draws.flatMap((context) => context.skipped ?? []));
  const failed = checks.filter(({ ok }) => !ok);
  expect([...capture.notes, ...problems, ...skipped, ...failed]).toEqual([]);
  expect(checks.length).toBeGreaterThanOrEqual(leastChecks);
});
