import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { evidenceOf } from '../../../src/analysis/verify.ts';
import { openCapture } from '../../../src/capture/open.ts';
import { SoftwareGpu } from '../../../src/replay/software/software-gpu.ts';
import { BUILTIN_FUNCTIONS } from '../../../src/shader/glsl/builtins/functions.ts';
import { EXTENSION_SCENES } from '../../replay/extension-scenes.ts';
import { recordHtml, useBrowser } from '../../support/browser.ts';
import { BUILTIN_SUITES } from './builtin-suites.ts';
import { LANGUAGE_SUITES } from './language-suites.ts';

const SUITES = [...LANGUAGE_SUITES, ...BUILTIN_SUITES];
const NUMBERS_PER_TILE = 8 * 8 * 4;

const browser = useBrowser();
const gpu = new SoftwareGpu();
/** By suite: what the browser read back, and what the replay holds at that moment. */
const readbacks = [];

async function failureOf(html) {
  const page = await (await browser()).newPage();
  await page.setContent(html);
  return page.evaluate('window.failure');
}

beforeAll(async () => {
  const script = readFileSync(new URL('page.js', import.meta.url), 'utf8');
  const html = `<script>window.suites = ${JSON.stringify(SUITES)};</script><script>${script}</script>`;
  const capture = openCapture(await recordHtml(await browser(), html, { fromStart: true, until: 'window.finished' }));
  const replay = gpu.load(capture);
  for (const [frame, { draws }] of capture.frames.entries()) {
    for (const [draw, context] of draws.entries()) {
      if (context.operation.kind !== 'readImage') continue;
      await replay.seek({ frame, draw });
      readbacks.push(evidenceOf(capture, { frame, draw }).read(replay));
    }
    expect((await replay.result(frame)).problems).toEqual([]);
  }
  if (readbacks.length !== SUITES.length) throw new Error(`The page stopped early: ${await failureOf(html)}`);
}, 120_000);

afterAll(() => gpu.dispose());

test.each(SUITES.map((suite, index) => ({ ...suite, index })))('$name', ({ cases, integer, tolerance, index }) => {
  const numbers = ({ bytes }) => new (integer ? Uint32Array : Float32Array)(Uint8Array.from(bytes).buffer);
  const recorded = numbers(readbacks[index].recorded);
  const replayed = numbers(readbacks[index].replayed);
  const agree = (at) =>
    Math.abs(recorded[at] - replayed[at]) <= (integer ? 0 : tolerance * Math.max(1, Math.abs(recorded[at])));

  const faults = cases.flatMap((text, k) => {
    const tile = Array.from({ length: NUMBERS_PER_TILE }, (_, offset) => k * NUMBERS_PER_TILE + offset);
    if (tile.every((at) => recorded[at] === 0)) return `${text} is zero everywhere, so it shows nothing`;
    const wrong = tile.filter((at) => !agree(at));
    const [first] = wrong;
    return wrong.length === 0 ? [] : `${text} gave ${replayed[first]} for ${recorded[first]}; ${wrong.length} differ`;
  });
  expect(faults).toEqual([]);
});

test('the suites call every built-in function', () => {
  // The functions that interpolate need a multisampled target, so a scene of the replay's tests calls those.
  const sources = [
    ...SUITES.map(({ vertex, fragment }) => vertex + fragment),
    ...Object.values(EXTENSION_SCENES),
  ].join();
  expect([...BUILTIN_FUNCTIONS.keys()].filter((name) => !new RegExp(`\\b${name}\\(`).test(sources))).toEqual([]);
});
