import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { openSession } from '../../src/api/session.ts';
import { readCaptureFile } from '../../src/container/read.ts';
import { packagePath } from '../../src/node/paths.ts';
import { useBrowser } from '../support/browser.ts';

export const pageKit = readFileSync(new URL('page-kit.js', import.meta.url), 'utf8');
const recorderModule = readFileSync(packagePath('dist/recorder/index.js'), 'utf8');

/**
 * Gives a function that runs a script in a new page. The script has `kit`, the built `drawback/recorder` as `drawback`,
 * and `record(draw)`, which captures one frame. `before` runs before the recorder is imported.
 */
export function usePage() {
  const browser = useBrowser();
  return async (script: string, { before = '' } = {}) => {
    const page = await (await browser()).newPage();
    try {
      await page.evaluate(`${pageKit}; window.recorderModule = ${JSON.stringify(recorderModule)}; 0`);
      const result: Record<string, never> = await page.evaluate(`(async () => {
        ${before}
        const drawback = await import(URL.createObjectURL(new Blob([recorderModule], { type: 'text/javascript' })));
        const record = (draw) => { const file = drawback.capture(); draw(); return file; };
        ${script}
      })()`);
      return result;
    } finally {
      await page.close();
    }
  };
}

export function callsOf(file: Uint8Array, name?: string) {
  return readCaptureFile(file).calls.filter((call) => (name ? call.name === name : !call.setup));
}

/** The stored pictures, as RGBA bytes. */
export function picturesOf(file: Uint8Array): Uint8Array[] {
  return callsOf(file, 'present').map(({ args: [image] }) => image.bytes.read());
}

/** Of the last stored picture, which is 16 pixels wide unless said otherwise. */
export function pixelOf(file: Uint8Array, x = 0, y = 0, width = 16): number[] {
  const at = 4 * (y * width + x);
  return [
    ...picturesOf(file)
      .at(-1)
      .subarray(at, at + 4),
  ];
}

/** Nothing was lost in recording, and the replay gives every picture and readback that the browser gave. */
export async function expectFaithfulReplay(file: Uint8Array, warnings = []): Promise<void> {
  expect(readCaptureFile(file).manifest.warnings).toEqual(warnings);
  const session = openSession(file);
  try {
    const { ok, checks, problems } = await session.verify({ tolerancePercent: 0 });
    expect({ ok, failed: checks.filter((check) => !check.ok), problems }).toEqual({
      ok: true,
      failed: [],
      problems: [],
    });
  } finally {
    session.dispose();
  }
}
