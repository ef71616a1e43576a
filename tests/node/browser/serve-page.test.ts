import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { rootOf, servePage } from '../../../src/node/browser/serve-page.ts';
import { parseTarget } from '../../../src/node/browser/target.ts';

const folder = mkdtempSync(join(tmpdir(), 'drawback-serve-'));
const files = ['outside.js', 'app/.env', 'app/build/engine.js', 'app/pages é/index.html', 'app/pages é/assets/a.js'];
for (const file of files) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), file);
}
const page = join(folder, 'app/pages é/index.html');
afterAll(() => rmSync(folder, { recursive: true }));

test('the files around a page are served, and only to the browser that has the cookie', async () => {
  const { url, cookie, close } = await servePage(page);
  const get = async (path, headers: Record<string, string> = { cookie: `${cookie.name}=${cookie.value}` }) => {
    const response = await fetch(new URL(path, url), { headers });
    return response.ok ? response.text() : response.status;
  };
  expect(await get('')).toBe('app/pages é/index.html');
  expect(await get('../build/engine.js')).toBe('app/build/engine.js');
  expect(await get('/assets/a.js')).toBe('app/pages é/assets/a.js');
  expect(await get('../.env')).toBe(404);
  expect(await get('/..%2Foutside.js')).toBe(404);
  expect(await get('', {})).toBe(403);
  await close();
});

test('the served folder does not grow to take in the home folder', () => {
  expect(rootOf(join(homedir(), 'no-such-folder/page.html'))).toBe(join(homedir(), 'no-such-folder'));
});

test.each([
  ['localhost:5173/demo', { url: 'http://localhost:5173/demo' }],
  ['https://example.com/?a#b', { url: 'https://example.com/?a#b' }],
  [`${page}?a=1#b`, { file: page, suffix: '?a=1#b' }],
  [dirname(page), { file: page, suffix: '' }],
])('%s is understood', (text, target) => {
  expect(parseTarget(text)).toEqual(target);
});
