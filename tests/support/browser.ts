import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll } from 'vitest';
import { capturePage, type CapturePageOptions } from '../../src/node/browser/capture-page.ts';
import { launchBrowser, SOFTWARE_GPU_ARGS } from '../../src/node/browser/launch.ts';

/** Headless, on SwiftShader, which every Chrome has. It throws when there is no browser, so no test skips. */
export function launchTestBrowser(): Promise<Browser> {
  return launchBrowser({ headless: true, browserArgs: SOFTWARE_GPU_ARGS.swiftshader });
}

/** One browser for a whole test file: started on first use, and closed after the last test. */
export function useBrowser(): () => Promise<Browser> {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return () => (browser ??= launchTestBrowser());
}

/**
 * Records a page as `drawback capture` does. `{ when: 'window.ready' }` or `{ fromStart: true }` saves the two seconds
 * spent waiting for a page to finish loading.
 */
export async function recordHtml(
  browser: Browser,
  html: string,
  options: Omit<CapturePageOptions, 'target' | 'browser'> = {},
): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), 'drawback-page-'));
  try {
    const target = join(folder, 'index.html');
    await writeFile(target, html);
    // Marks the folder as the page's project, so that nothing around it is served.
    await writeFile(join(folder, 'package.json'), '{}');
    return await capturePage({ ...options, browser, headless: true, target });
  } finally {
    await rm(folder, { recursive: true });
  }
}
