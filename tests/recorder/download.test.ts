import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/node/paths.ts';
import { useBrowser } from '../support/browser.ts';
import { picturesOf } from './in-page.ts';

const browser = useBrowser();

test('downloadCapture saves a file that opens', async () => {
  const page = await (await browser()).newPage();
  const recorder = await readFile(packagePath('dist/recorder/index.js'), 'utf8');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.evaluate(`import(URL.createObjectURL(new Blob([${JSON.stringify(recorder)}], { type: 'text/javascript' })))
      .then(({ downloadCapture }) => {
        const gl = document.createElement('canvas').getContext('webgl');
        requestAnimationFrame(() => gl.clear(gl.COLOR_BUFFER_BIT));
        return downloadCapture({ fileName: 'menu.drawback' });
      })`),
  ]);
  expect(download.suggestedFilename()).toBe('menu.drawback');
  expect(picturesOf(await readFile(await download.path()))).toHaveLength(1);
});

test('importing the recorder where there is no WebGL, as a server-side render does, is harmless', async () => {
  const { marker } = await import('../../src/recorder/index.ts');
  expect(marker({}, 'Pass', () => 7)).toBe(7);
});
