import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import type { Pixels } from '../src/formats/pixel-formats.ts';
import { DEFAULT_SIZE } from '../src/node/browser/capture-page.ts';
import { launchBrowser, SOFTWARE_GPU_ARGS } from '../src/node/browser/launch.ts';
import { RecordedPage } from '../src/node/browser/recorded-page.ts';
import { servePage } from '../src/node/browser/serve-page.ts';
import { RUNS, typicalMs, WARM_UPS } from './method.ts';

export type Peer = keyof typeof SOFTWARE_GPU_ARGS;

const FREEZE = { path: fileURLToPath(new URL('frozen-page.js', import.meta.url)) };
/** For models and images to be decoded once they have arrived. */
const DECODING_MS = 2000;

/** A browser at a time, so that none takes the cores from another. */
export async function withBrowser<T>(peer: Peer, work: (browser: Browser) => Promise<T>): Promise<T> {
  const browser = await launchBrowser({ headless: true, browserArgs: SOFTWARE_GPU_ARGS[peer] });
  try {
    return await work(browser);
  } finally {
    await browser.close();
  }
}

async function waitUntilLoaded(page: Page): Promise<void> {
  await page.waitForLoadState('networkidle', { timeout: 120_000 });
  await page.waitForFunction('frozen.isAnimating()', undefined, { polling: 100, timeout: 120_000 });
  await sleep(DECODING_MS);
}

function timeStep(page: Page, keepPicture = false): Promise<{ ms: number; picture: Pixels }> {
  return page.evaluate(`frozen.timeStep(${keepPicture})`);
}

/** Times the scene with no recorder in the page, and gives the picture of the last frame. */
export async function timePeer(browser: Browser, peer: Peer, file: string): Promise<{ ms: number; picture: Pixels }> {
  const server = await servePage(file);
  const page = await browser.newPage({ viewport: DEFAULT_SIZE });
  try {
    await page.context().addCookies([server.cookie]);
    await page.addInitScript(FREEZE);
    await page.goto(server.url);
    await waitUntilLoaded(page);
    const renderer = await page.evaluate<string>('frozen.renderer()');
    if (!renderer.toLowerCase().includes(peer)) throw new Error(`Chrome was asked for ${peer} but used ${renderer}.`);

    const timings: number[] = [];
    while (timings.length < WARM_UPS + RUNS - 1) timings.push((await timeStep(page)).ms);
    const { ms, picture } = await timeStep(page, true);
    return { ms: typicalMs([...timings, ms]), picture };
  } finally {
    await page.close();
    await server.close();
  }
}

/** Records the last of the frames that `timePeer` times. */
export async function recordPeer(browser: Browser, file: string): Promise<Uint8Array> {
  const recorded = await RecordedPage.open(browser, { file, suffix: '' }, DEFAULT_SIZE);
  const { page } = recorded;
  try {
    await page.addInitScript(FREEZE);
    await recorded.load(120_000);
    await waitUntilLoaded(page);
    for (let frame = 1; frame < WARM_UPS + RUNS; frame++) await timeStep(page);
    await recorded.start(page.mainFrame(), {});
    await page.evaluate('frozen.step()');
    let [status] = await recorded.statuses();
    while (status.phase === 'saving') [status] = await recorded.statuses();
    if (status.phase !== 'done') throw new Error(`${file} was not recorded: ${status.error ?? 'it drew nothing'}.`);
    return await recorded.download(status);
  } finally {
    await recorded.close();
  }
}
