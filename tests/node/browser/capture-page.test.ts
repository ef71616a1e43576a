import { fileURLToPath } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { capturePage } from '../../../src/node/browser/capture-page.ts';
import { servePage } from '../../../src/node/browser/serve-page.ts';
import { callsOf, expectFaithfulReplay, pageKit, picturesOf } from '../../recorder/in-page.ts';
import { recordHtml, useBrowser } from '../../support/browser.ts';

const browser = useBrowser();
const markedPage = fileURLToPath(new URL('../../container/samples/version-1.html', import.meta.url));

const page = (script) => `<body><script>${pageKit}</script><script type="module">${script}</script>`;
const record = async (script, options?) => recordHtml(await browser(), page(script), options);
const paint = `const gl = kit.context('webgl');
  const paint = (red) => { gl.clearColor(red / 255, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT); };`;
const counting = `${paint} window.count = 0;
  requestAnimationFrame(function tick() { requestAnimationFrame(tick); paint(++window.count); });`;
const redsOf = (file) => picturesOf(file).map((picture) => picture[0]);

afterEach(() => vi.unstubAllEnvs());

test("a page's own copy of the recorder, from a folder above it, marks the injected one's capture", async () => {
  const file = await capturePage({ target: `${markedPage}?a=1`, browser: await browser(), when: 'location.search' });
  expect(callsOf(file, 'pushMarker').map(({ args }) => args[0])).toEqual(['Offscreen', 'Screen']);
  expect(callsOf(file, 'label').map(({ args }) => args[1])).toEqual(['Checker']);
  expect(callsOf(file, 'drawArrays')).toHaveLength(2);
  await expectFaithfulReplay(file);
});

test('by default, recording waits until the page has stopped making resources', async () => {
  const file = await record(`${paint} let loaded = 0;
    requestAnimationFrame(function tick() { requestAnimationFrame(tick); paint(loaded); });
    while (loaded < 6) { await new Promise((resolve) => setTimeout(resolve, 400)); gl.createTexture(); loaded++; }`);
  expect(redsOf(file)).toEqual([6]);
});

test.each([
  [{ when: 'count === 4', frames: 2 }, [5, 6]],
  [{ when: 'count === 4', until: 'count === 7' }, [5, 6, 7]],
  [{ fromStart: true, frames: 3 }, [1, 2, 3]],
])('%o picks the frames', async (options, reds) => {
  expect(redsOf(await record(counting, options))).toEqual(reds);
});

test('a page that draws only once, at load, still gives a capture', async () => {
  expect(redsOf(await record(`${paint} paint(9);`))).toEqual([9]);
});

test('a page that only uploads and reads back gives a capture', async () => {
  const script = `const gl = kit.context('webgl2');
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array([1, 2, 3, 4]), gl.STATIC_READ);
    gl.getBufferSubData(gl.ARRAY_BUFFER, 0, new Uint8Array(4));
    window.done = true;`;
  await expectFaithfulReplay(await record(script, { fromStart: true, until: 'window.done' }));
});

test('a page in an iframe is found, at the size asked for', async () => {
  const inner = page(`${counting} gl.canvas.width = parent.innerWidth;`)
    .replaceAll('&', '&amp;')
    .replaceAll('"', '&quot;');
  const options = { fromStart: true, size: { width: 50, height: 40 } };
  const file = await recordHtml(await browser(), `<iframe srcdoc="${inner}"></iframe>`, options);
  expect(callsOf(file, 'present')[0].args[0].width).toBe(50);
  await expectFaithfulReplay(file);
});

test.each([
  ['never draws', 'missing();', { timeoutSeconds: 3 }, /never drew.*--timeout[^]*missing is not defined/],
  ['uses only WebGPU', 'await navigator.gpu.requestAdapter();', {}, /uses WebGPU.*WebGL renderer/],
  [
    'has finished drawing',
    `${paint} paint(1); window.done = true;`,
    { when: 'done', timeoutSeconds: 4 },
    /--from-start/,
  ],
  ['never meets --when', counting, { when: 'app.ready', timeoutSeconds: 4 }, /--when was not true.*app is not defined/],
  ['is given a broken --until', counting, { until: 'count >' }, /--until needs a JavaScript expression/],
])('a page that %s gets a message', async (_, script, options, message) => {
  await expect(record(script, options)).rejects.toThrow(message);
});

test('a page that does not load gets a message', async () => {
  const server = await servePage(markedPage);
  const attempt = async (target) => capturePage({ target, browser: await browser() });
  await expect(attempt(server.url)).rejects.toThrow(/did not load \(.*(403|HTTP_RESPONSE_CODE).*\). Check the address/);
  await server.close();
  await expect(attempt(server.url)).rejects.toThrow(/did not load \(net::ERR_CONNECTION_REFUSED\)/);
  await expect(attempt('no-such-page.html')).rejects.toThrow('There is no file no-such-page.html');
});

test('no browser gets a message', async () => {
  vi.stubEnv('CHROME_PATH', '/no/such/chrome');
  await expect(capturePage({ target: markedPage })).rejects.toThrow(/No browser found: CHROME_PATH/);
});
