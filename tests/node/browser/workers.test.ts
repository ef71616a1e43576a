import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { capturePage } from '../../../src/node/browser/capture-page.ts';
import { expectFaithfulReplay, picturesOf } from '../../recorder/in-page.ts';
import { useBrowser } from '../../support/browser.ts';

const browser = useBrowser();
const folder = mkdtempSync(join(tmpdir(), 'drawback-workers-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** The context is made by the worker's very first statement. Red counts the frames, and green is `GREEN`. */
const painter = `const gl = new OffscreenCanvas(4, 4).getContext('webgl2');
  self.count = 0;
  setInterval(() => { gl.clearColor(++count / 255, self.GREEN / 255, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT); }, 10);`;
const files = {
  'package.json': '{}',
  'js/painter.js': painter,
  'js/green.js': `self.GREEN = location.pathname.startsWith('/js/') ? 7 : 0;`,
  'js/classic.js': `${painter} importScripts('green.js');`,
  'js/module.js': `import './painter.js'; import './green.js';`,
  'js/outer.js': `new Worker('module.js', { type: 'module' });`,
  'js/stuck.js': 'for (;;) new FileReaderSync().readAsText(new Blob([`0`]));',
  'js/onscreen.js': `onmessage = ({ data: canvas }) => {
    const gl = canvas.getContext('webgl');
    let red = 0;
    onmessage = ({ data }) => { red = data; requestAnimationFrame(() => requestAnimationFrame(() => postMessage(0))); };
    requestAnimationFrame(function tick() {
      requestAnimationFrame(tick);
      gl.clearColor(red / 255, 0, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
    });
  };`,
};
mkdirSync(join(folder, 'js'));
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

async function record(script, options) {
  const target = join(folder, 'index.html');
  writeFileSync(target, `<canvas id="canvas" width="4" height="4"></canvas><script>${script}</script>`);
  return capturePage({ target, browser: await browser(), headless: true, ...options });
}
const colorsOf = (file) => picturesOf(file).map(([red, green]) => [red, green]);
const blobUrl = `URL.createObjectURL(new Blob([${JSON.stringify(`${painter} self.GREEN = 7;`)}],
  { type: 'text/javascript' }))`;

test.each([
  ['a classic worker', `new Worker('js/classic.js')`],
  ['a module worker', `new Worker('js/module.js', { type: 'module' })`],
  ['a nested worker', `new Worker('js/outer.js')`],
  ['a blob worker', `new Worker(${blobUrl})`],
  ['a blob module worker', `new Worker(${blobUrl}, { type: 'module' })`],
  ['a worker beside one that never answers', `new Worker('js/stuck.js'); new Worker('js/classic.js')`],
])('%s is recorded from its first statement, at its own address', async (_, script) => {
  const file = await record(script, { fromStart: true, frames: 2 });
  expect(colorsOf(file)).toEqual([
    [1, 7],
    [2, 7],
  ]);
  await expectFaithfulReplay(file);
});

const handOver = `const worker = new Worker('js/onscreen.js');
  const offscreen = canvas.transferControlToOffscreen();
  worker.postMessage(offscreen, [offscreen]);
  worker.onmessage = () => (window.isRed = true);
  setTimeout(() => worker.postMessage(200), 300);`;

test.each([{}, { when: 'window.isRed' }, { fromStart: true, until: 'window.isRed' }])(
  'a canvas that the page hands to a worker is recorded with %o',
  async (options) => {
    const file = await record(handOver, options);
    expect(colorsOf(file).at(-1)).toEqual([200, 0]);
    await expectFaithfulReplay(file);
  },
);

test("a condition may name the worker's own variables", async () => {
  const file = await record(`new Worker('js/classic.js')`, { fromStart: true, until: 'count === 3' });
  expect(colorsOf(file).map(([red]) => red)).toEqual([1, 2, 3]);
});
