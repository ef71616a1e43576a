import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { DEFAULT_SIZE } from '../../src/node/browser/capture-page.ts';
import { RecordedPage } from '../../src/node/browser/recorded-page.ts';

export const LARGE_CASES = {
  calls: '40,000 calls in a frame',
  '8k': 'Two 8192×8192 textures',
  gigabyte: '1 GB of textures',
};

const POLL_MS = 20;

/** Records as `drawback capture` does. The time is from the start of the frame until Node has the file. */
export async function recordLarge(browser: Browser, name: string): Promise<{ ms: number; file: Uint8Array }> {
  const target = { file: fileURLToPath(new URL('large.html', import.meta.url)), suffix: `?${name}` };
  const recorded = await RecordedPage.open(browser, target, DEFAULT_SIZE);
  const { page } = recorded;
  try {
    await recorded.load(0);
    await page.waitForFunction('window.drawFrame !== undefined', undefined, { polling: POLL_MS, timeout: 300_000 });
    await recorded.start(page.mainFrame(), {});
    const start = performance.now();
    await page.evaluate('drawFrame()');
    let [status] = await recorded.statuses();
    for (; status.phase === 'saving'; [status] = await recorded.statuses()) await sleep(POLL_MS);
    if (status.phase !== 'done') throw new Error(`${name} was not recorded: ${status.error ?? 'it drew nothing'}.`);
    const file = await recorded.download(status);
    return { ms: performance.now() - start, file };
  } finally {
    await recorded.close();
  }
}
