import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/node/paths.ts';
import { serveViewer } from '../../src/node/server.ts';

const folder = mkdtempSync(join(tmpdir(), 'drawback-server-'));
const file = join(folder, 'my frame #2 & 100% é.drawback');
let server;

beforeAll(async () => {
  writeFileSync(file, 'the capture');
  writeFileSync(join(folder, 'neighbour.txt'), 'not for the viewer');
  server = await serveViewer({ file, port: 0 });
});

afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

/** Unlike fetch, this sends the path and the Host header as they are given. */
function statusOf(path, options = {}) {
  return new Promise((resolve, reject) => {
    const { hostname, port } = new URL(server.url);
    request({ hostname, port, path, ...options }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

test('serves the viewer on loopback, cross-origin isolated', async () => {
  const script = readdirSync(packagePath('dist/viewer/assets')).find((name) => name.endsWith('.js'));
  expect(new URL(server.url).hostname).toBe('127.0.0.1');
  for (const [path, type] of [
    ['/', 'text/html'],
    [`/assets/${script}`, 'text/javascript'],
  ]) {
    const { headers } = await fetch(new URL(path, server.url), { method: 'HEAD' });
    expect(headers.get('content-type')).toContain(type);
    expect(headers.get('cross-origin-opener-policy')).toBe('same-origin');
    expect(headers.get('cross-origin-embedder-policy')).toBe('require-corp');
  }
});

test('points the viewer at the file, whatever its name, and reads it anew each time', async () => {
  const address = new URL(new URL(server.url).searchParams.get('capture'), server.url);
  const response = await fetch(address);
  expect(response.headers.get('content-length')).toBe('11');
  expect(await response.text()).toBe('the capture');
  writeFileSync(file, 'recorded again');
  expect(await (await fetch(address)).text()).toBe('recorded again');
});

test.each(['/capture/neighbour.txt', '/capture/', '/assets', '/../../package.json', '/..%2F..%2Fpackage.json', '/%00'])(
  'has nothing at %s',
  async (path) => expect(await statusOf(path)).toBe(404),
);

test('outlives a malformed path', async () => {
  expect(await statusOf('/100%')).toBe(400);
  expect(await statusOf('/')).toBe(200);
});

test('answers only to loopback names, and only reads', async () => {
  expect(await statusOf('/', { headers: { host: 'localhost:8000' } })).toBe(200);
  expect(await statusOf('/', { headers: { host: 'site.example' } })).toBe(403);
  expect(await statusOf('/', { headers: { host: 'localhost.site.example' } })).toBe(403);
  expect(await statusOf('/', { method: 'POST' })).toBe(405);
});

test('moves on from a busy port, unless that port was asked for', async () => {
  const [first, second] = [await serveViewer(), await serveViewer()];
  onTestFinished(async () => void (await Promise.all([first.close(), second.close()])));
  expect(second.url).not.toBe(first.url);
  const port = Number(new URL(first.url).port);
  await expect(serveViewer({ port })).rejects.toThrow(`Port ${port} is in use`);
});
