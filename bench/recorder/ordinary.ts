import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { servePage } from '../../src/node/browser/serve-page.ts';
import { packagePath } from '../../src/node/paths.ts';

/** `twin` is a second unwrapped page, which shows how much identical pages differ. */
export type Tool = 'control' | 'twin' | 'drawback' | 'spector';

export interface Captured {
  readonly ms: number;
  readonly bytes: number;
  readonly file?: Uint8Array;
}

export const SPECTOR = 'spectorjs@0.9.30';
export const BATCHES = 12;
export const FRAMES_A_BATCH = 10;
const WARM_UP_FRAMES = 150;

/** Fetched on first use, so that it is no dependency of the project. */
function spectorBundle(): string {
  const folder = packagePath(`node_modules/.cache/${SPECTOR}`);
  const bundle = join(folder, 'node_modules/spectorjs/dist/spector.bundle.js');
  if (!existsSync(bundle)) {
    mkdirSync(folder, { recursive: true });
    execSync(`npm install --prefix . --no-save --ignore-scripts --silent ${SPECTOR}`, { cwd: folder });
  }
  return bundle;
}

async function withScenes<T>(browser: Browser, tools: readonly Tool[], work: (pages: Page[]) => Promise<T>) {
  const server = await servePage(fileURLToPath(new URL('scene.html', import.meta.url)));
  const pages: Page[] = [];
  try {
    for (const tool of tools) {
      const page = await browser.newPage();
      pages.push(page);
      await page.context().addCookies([server.cookie]);
      if (tool === 'spector') {
        const path = spectorBundle();
        await page.route('**/spector.bundle.js', (route) => route.fulfill({ path }));
      }
      await page.goto(`${server.url}?tool=${tool}`);
      await page.waitForFunction('window.bench');
    }
    return await work(pages);
  } finally {
    await Promise.all([...pages.map((page) => page.close()), server.close()]);
  }
}

/** Script times of a frame, for each tool, from new pages that take turns. */
export function timeIdle(browser: Browser, tools: readonly Tool[]): Promise<number[][]> {
  return withScenes(browser, tools, async (pages) => {
    const times = pages.map((): number[] => []);
    for (const page of pages) await page.evaluate(`bench.scriptMs(${WARM_UP_FRAMES})`);
    for (let batch = 0; batch < BATCHES; batch++) {
      for (let turn = 0; turn < pages.length; turn++) {
        const i = (batch + turn) % pages.length;
        times[i].push(await pages[i].evaluate<number>(`bench.scriptMs(${FRAMES_A_BATCH})`));
      }
    }
    return times;
  });
}

/** The first capture of a new page, which is the one that users wait for. */
export function timeCapture(browser: Browser, tool: Tool): Promise<Captured> {
  return withScenes(browser, [tool], async ([page]) => {
    await page.evaluate('bench.scriptMs(3)');
    return page.evaluate<Captured>('bench.capture()');
  });
}
