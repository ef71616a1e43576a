import { afterEach, expect, test, vi } from 'vitest';
import { launchBrowser } from '../../../src/node/browser/launch.ts';

const launch = vi.hoisted(() => vi.fn());
vi.mock('../../../src/node/browser/playwright.ts', () => ({ playwrightChromium: () => ({ launch }) }));
vi.mock('../../../src/node/browser/find-browser.ts', () => ({ findBrowser: () => 'chrome' }));
afterEach(() => vi.restoreAllMocks());

test.skipIf(!process.getuid).each([
  ['a user whose sandbox works', 1000, true, []],
  ['a user whose sandbox fails', 1000, false, [expect.stringMatching(/sandbox cannot start on this system/)]],
  ['root', 0, true, [expect.stringMatching(/sandbox cannot start as root/)]],
])('%s is warned if Chrome runs without it', async (_, uid, works, expected) => {
  vi.spyOn(process, 'getuid').mockReturnValue(uid);
  launch.mockImplementation(async ({ chromiumSandbox = false }) => {
    if (chromiumSandbox && !works) throw new Error('No usable sandbox!');
    return { chromiumSandbox };
  });
  const messages = [];
  const browser = await launchBrowser({ onProgress: (message) => messages.push(message) });
  expect(messages).toEqual(expected);
  expect(browser).toEqual({ chromiumSandbox: expected.length === 0 });
});
