import { readFile, writeFile, mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/node/paths.ts';
import { serveViewer } from '../../src/node/server.ts';
import { recordHtml, useBrowser } from '../support/browser.ts';

const BLUE = [0, 0, 255];
const GREEN = [0, 255, 0];
const TOP_LEFT_TEXEL = [50, 60, 180];
const BOTTOM_LEFT_TEXEL = [200, 10, 20];
/** The top left, bottom left and top right of the page's canvas after each of its contexts. */
const CORNERS = [
  [BLUE, BLUE, BLUE],
  [TOP_LEFT_TEXEL, BOTTOM_LEFT_TEXEL, BLUE],
  [GREEN, BOTTOM_LEFT_TEXEL, GREEN],
];

const browser = useBrowser();
const eventually = (read) => expect.poll(read, { timeout: 30_000 });
let folder, capture, server;

beforeAll(async () => {
  const html = await readFile(new URL('viewer-page.html', import.meta.url), 'utf8');
  capture = Buffer.from(await recordHtml(await browser(), html, { when: 'true', frames: 2 }));
  folder = await mkdtemp(join(tmpdir(), 'drawback-viewer-'));
  const file = join(folder, 'my frame 100%.drawback');
  await writeFile(file, capture);
  server = await serveViewer({ file, port: 0 });
});

afterAll(async () => {
  await server?.close();
  await rm(folder, { recursive: true });
});

async function visit(url) {
  const page = await (await browser()).newPage({ viewport: { width: 1366, height: 768 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** A plain static host, which sends no isolation headers, with the viewer under a path. One file never arrives. */
async function servePlainly() {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
  const host = createServer(async ({ url }, response) => {
    const name = url.split('?')[0].replace('/tools/viewer/', '');
    if (name === 'slow.drawback') return response.writeHead(200, { 'Content-Length': 8000 }).write(Buffer.alloc(2000));
    const body =
      name === 'sample.drawback' ? capture : await readFile(packagePath(`dist/viewer/${name}`)).catch(() => {});
    response
      .writeHead(body ? 200 : 404, { 'Content-Type': types[extname(name)] ?? 'application/octet-stream' })
      .end(body);
  });
  await new Promise((listening) => host.listen(0, '127.0.0.1', listening));
  onTestFinished(() => host.close().closeAllConnections());
  return `http://127.0.0.1:${host.address().port}/tools/viewer/index.html`;
}

const image = (page, name) => page.getByRole('img', { name, exact: true });
const tab = (page, name) => page.getByRole('tab', { name }).click();
const press = (page, name) => page.getByRole('button', { name }).first().click();

function corners(page, name = 'Render target') {
  return image(page, name).evaluate((canvas) => {
    const at = (x, y) => Array.from(canvas.getContext('2d').getImageData(x, y, 1, 1).data.subarray(0, 3));
    return [at(0, 0), at(0, canvas.height - 1), at(canvas.width - 1, 0)];
  });
}

/** What the viewer says of the pixel at these shares of an image's width and height. */
async function valueAt(page, name, across, down) {
  const { x, y, width, height } = await image(page, name).boundingBox();
  await page.mouse.move(x + across * width, y + down * height);
  const readout = await page.getByRole('status', { name: 'Pixel value' }).innerText();
  return readout.replaceAll(/\s+/g, ' ').trim();
}

test('opens on the finished frame, and steps both ways by key and by dragging', async () => {
  const page = await visit(server.url);
  await eventually(() => corners(page)).toEqual(CORNERS[2]);
  await page.getByText('my frame 100%.drawback').waitFor();
  await page.getByText('Replay matches the recorded picture (100%').waitFor();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

  const keys = { Home: 0, ArrowRight: 1, ArrowDown: 2, ArrowLeft: 1, ArrowUp: 0, End: 2 };
  for (const [key, draw] of Object.entries(keys)) {
    await page.keyboard.press(key);
    await eventually(() => corners(page)).toEqual(CORNERS[draw]);
  }

  const strip = await page.getByRole('slider').boundingBox();
  await page.mouse.move(strip.x + strip.width - 1, strip.y + 5);
  await page.mouse.down();
  for (const draw of [0, 1]) {
    await page.mouse.move(strip.x + (strip.width * (draw + 0.5)) / 4, strip.y + 5, { steps: 20 });
    await eventually(() => corners(page)).toEqual(CORNERS[draw]);
  }
  await page.mouse.up();

  await page.getByRole('combobox', { name: 'Frame' }).selectOption('0');
  await eventually(() => corners(page)).toEqual(CORNERS[2]);
});

test('shows a draw’s pixels, texture, vertices, calls, state and counters', async () => {
  const page = await visit(server.url);
  const list = page.getByRole('group', { name: 'Draw contexts' });
  await list.getByText('Textured').click();
  await eventually(() => valueAt(page, 'Render target', 0.01, 0.99)).toBe('x 0 y 47 r 200 g 10 b 20 a 255');
  await press(page, 'Depth');
  await eventually(() => valueAt(page, 'Render target', 0.01, 0.01)).toMatch(/^x 0 y 0 depth 0\.(65|64999)/);

  await tab(page, 'Textures');
  await eventually(() => valueAt(page, 'Texture', 0.75, 0.25)).toBe('x 1 y 0 r 170 g 160 b 70 a 255');

  await tab(page, 'Geometry');
  const cells = (table, row) => page.getByRole('group', { name: table }).getByRole('row').nth(row).locator('span');
  await eventually(() => cells('vertices', 2).allInnerTexts()).toEqual(['2', '0', '1', '0.3']);
  await press(page, 'Indices');
  await eventually(() => cells('indices', 5).allInnerTexts()).toEqual(['5', '3', '-1', '1', '0.3']);

  await press(page, 'Fragments');
  await press(page, 'Fragments');
  await eventually(() => cells('Counters per draw', 1).first().innerText()).toBe('2');
  expect(await page.getByRole('row', { name: 'Tinted' }).getByRole('cell').allInnerTexts()).toEqual(
    '6 2 0 768 768 768'.split(' '),
  );

  await page.getByRole('row', { name: 'Tinted' }).click();
  await press(page, 'calls of draw 2');
  await list.locator('.row', { hasText: 'enable(DEPTH_TEST)' }).getByText('redundant').waitFor();
  await tab(page, 'Uniforms');
  await page.locator('.setting.redundant', { hasText: 'tint' }).getByText('0, 1, 0, 1').waitFor();

  await tab(page, 'Render target');
  await press(page, 'Overdraw');
  await eventually(() => valueAt(page, 'Render target', 0.01, 0.01)).toBe('x 0 y 0 fragments 2');
  await page.getByText('1.20×').waitFor();
});

test('compares counters and pictures before and after what-ifs', async () => {
  const page = await visit(server.url);
  const results = (name) => page.getByRole('row', { name }).getByRole('cell').allInnerTexts();
  await press(page, 'What-if');
  await press(page, 'Sort front to back');
  await eventually(() => results('Fragments shaded')).toEqual(['2,304', '−384', '1,920', '−16.67%']);
  await page.getByText('The picture is identical').waitFor();

  await press(page, /^Remove$/);
  await press(page, 'Disable draws');
  await page.getByRole('combobox', { name: 'Pass' }).selectOption('');
  const draws = page.getByRole('textbox', { name: 'Draws' });
  await draws.fill('99');
  await draws.press('Enter');
  await page.getByText('There is no draw 99').waitFor();
  await draws.fill('2');
  await draws.press('Enter');
  await page.getByText('768 pixels changed (25%)').waitFor();
  expect([await corners(page, 'Before'), await corners(page, 'After')]).toEqual([CORNERS[2], CORNERS[1]]);
});

test('a bad file gets a message and leaves the open capture working; a dropped good one takes its place', async () => {
  const page = await visit(server.url);
  await eventually(() => corners(page)).toEqual(CORNERS[2]);
  const cut = { name: '<b>cut</b>.drawback', mimeType: '', buffer: capture.subarray(0, capture.length >> 1) };
  await page.getByLabel('Capture file').setInputFiles(cut);
  expect(await page.getByRole('alert').innerText()).toMatch(/Could not open <b>cut<\/b>\.drawback.*cut short/s);
  await page.keyboard.press('Home');
  await eventually(() => corners(page)).toEqual(CORNERS[0]);

  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], 'dropped.drawback'));
    return transfer;
  }, Array.from(capture));
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await eventually(() => page.title()).toBe('dropped.drawback · Drawback');
  await eventually(() => corners(page)).toEqual(CORNERS[2]);
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a worker that crashes is reported, and opening the capture again recovers', async () => {
  const page = await (await browser()).newPage();
  onTestFinished(() => page.close());
  await page.goto(server.url);
  await page.getByText('Replay matches the recorded picture').waitFor();
  const worker = page.workers().find((each) => each.url().includes('session-worker'));
  await worker.evaluate(() => void setTimeout(() => reportError(new Error('Out of memory')), 100));
  await page.getByText(/The replay failed.*crashed.*Out of memory/).waitFor();
  await page.keyboard.press('Home');
  await page.getByRole('main').getByText('Open the capture again').first().waitFor();

  await page.getByLabel('Capture file').setInputFiles({ name: 'again.drawback', mimeType: '', buffer: capture });
  await page.getByText('Replay matches the recorded picture').waitFor();
});

test('works on one thread, under any path, on a host that sends no isolation headers', async () => {
  const page = await visit(await servePlainly());
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await press(page, 'Open the sample');
  await page.getByText('Replay on 1 thread').waitFor();
  await press(page, 'Replay matches the recorded picture');
  await eventually(() => corners(page, 'Recorded')).toEqual(CORNERS[2]);
  expect(await corners(page, 'Replay')).toEqual(CORNERS[2]);
});

test('a download shows its progress and can be cancelled, and a missing one says so', async () => {
  const url = await servePlainly();
  const page = await visit(`${url}?capture=slow.drawback`);
  await eventually(() => page.getByRole('progressbar').getAttribute('value')).toBe('0.25');
  await press(page, 'Cancel');
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
  expect(await page.getByRole('alert').count()).toBe(0);
  await eventually(() => page.workers().length).toBe(0);

  await page.goto(`${url}?capture=missing.drawback`);
  expect(await page.getByRole('alert').innerText()).toContain('404');
});
