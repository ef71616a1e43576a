import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Request } from 'playwright-core';
import type { FrameStatus, RecordedPage } from '../src/node/browser/recorded-page.ts';

const HARNESS = { path: fileURLToPath(new URL('conformance-harness.js', import.meta.url)) };
const FREEZE = { path: fileURLToPath(new URL('../bench/frozen-page.js', import.meta.url)) };
const CLOCK = { path: fileURLToPath(new URL('stepped-clock.js', import.meta.url)) };
const POLL_MS = 50;
/** For models and images to be decoded once they have arrived. */
const QUIET_POLLS = 12;
/** A scene that has drawn nothing yet gets this many quiet spells to start. */
const PATIENCE = 6;
const NO_TIMEOUT = 0;
const TO_THE_END = { until: 'false' };

/** A capture, or the reason why the page has nothing to check. */
export type Recording =
  | { readonly capture: Uint8Array; readonly notes: string[] }
  | { readonly outcome: 'reads no pixels' | 'does not load offline'; readonly notes: string[] };

/** The suite has two test frameworks. */
export function isConformancePage(file: string): boolean {
  return /\/(js-test-pre|unit)\.js/.test(readFileSync(file, 'utf8'));
}

/** Everything from the first script until the page tells the harness that it has finished. */
export async function recordConformancePage(tab: RecordedPage): Promise<Recording> {
  await tab.page.addInitScript(HARNESS);
  await tab.load(NO_TIMEOUT, TO_THE_END);
  await tab.page.waitForFunction('webglTestHarness.progress.isFinished', null, {
    polling: POLL_MS,
    timeout: NO_TIMEOUT,
  });
  const { reads, failures } = await tab.page.evaluate<{ reads: number; failures: number }>('webglTestHarness.progress');
  const notes = [`The page read back ${reads} times, and failed ${failures} of its own tests.`];
  return reads === 0 ? { outcome: 'reads no pixels', notes } : { capture: await finish(tab), notes };
}

/**
 * One frame of a scene that has loaded, or all of one that draws only while loading. The clock and the random numbers
 * are fixed, so both GPUs draw the same frame, and none is drawn that is not needed.
 */
export async function recordScene(tab: RecordedPage): Promise<Recording> {
  const missing = watchMissingFiles(tab);
  const offline = () => ({ outcome: 'does not load offline', notes: [...missing].slice(0, 3) }) as const;
  await tab.page.addInitScript(FREEZE);
  await tab.page.addInitScript(CLOCK);
  await tab.load(NO_TIMEOUT);
  await warmUp(tab, missing);
  if (missing.size > 0) return offline();

  const [{ frame }] = await tab.statuses();
  await tab.start(frame, {});
  await step(tab);
  const hasDrawn = async () => (await tab.statuses())[0].recordedDraws > 0;
  if (!(await hasDrawn())) await settle(tab);
  if (await hasDrawn()) return { capture: await finish(tab), notes: [...tab.complaints] };

  await tab.load(NO_TIMEOUT, TO_THE_END);
  await warmUp(tab, missing);
  return { capture: await finish(tab), notes: ['Recorded from the start.', ...tab.complaints] };
}

/** A scene without its models would match for nothing. Fonts and style sheets do not reach WebGL. */
function watchMissingFiles({ page }: RecordedPage): Set<string> {
  const missing = new Set<string>();
  const note = (request: Request) => {
    const isNeeded = !['font', 'stylesheet'].includes(request.resourceType()) && !request.url().endsWith('.ico');
    if (isNeeded) missing.add(`${request.url()} did not load.`);
  };
  page.on('requestfailed', (request) => request.failure()?.errorText !== 'net::ERR_ABORTED' && note(request));
  page.on('response', (response) => response.status() >= 400 && note(response.request()));
  return missing;
}

/** Steps frames until one draws and fetches nothing more. A page that draws nothing may have a start button. */
async function warmUp(tab: RecordedPage, missing: ReadonlySet<string>): Promise<void> {
  await tab.page.waitForLoadState('load', { timeout: NO_TIMEOUT });
  for (let spell = 0; spell < PATIENCE && missing.size === 0; spell++) {
    await settle(tab);
    const { networkEvents } = tab;
    if (missing.size === 0) await step(tab);
    const [{ draws }] = await tab.statuses();
    if (draws > 0 && tab.networkEvents === networkEvents) return;
    if (draws === 0 && spell === 1) await tab.page.evaluate(() => document.querySelector('button')?.click());
  }
}

async function step({ page }: RecordedPage): Promise<void> {
  // As in a real animation tick, an exception ends only the callback.
  const script = 'try { globalThis.frozen?.step() } catch (error) { reportError(error) }';
  await Promise.all(page.frames().map((frame) => frame.evaluate(script)));
}

/** Waits until nothing is being downloaded or decoded, and no buffer, texture or program is being made. */
async function settle(tab: RecordedPage): Promise<void> {
  for (let quiet = 0, last = -1; quiet < QUIET_POLLS * (tab.page.workers().length > 0 ? 3 : 1);) {
    await sleep(POLL_MS);
    const [status] = await tab.statuses();
    const activity = tab.networkEvents + (status?.creations ?? 0);
    quiet = activity === last && !tab.isDownloading ? quiet + 1 : 0;
    last = activity;
  }
}

async function finish(tab: RecordedPage): Promise<Uint8Array> {
  const isOver = ({ phase }: FrameStatus) => phase === 'done' || phase === 'failed';
  let [status] = await tab.statuses();
  if (!isOver(status)) await tab.stop(status.frame);
  while (!isOver(([status] = await tab.statuses())[0])) await sleep(POLL_MS);
  if (status.phase === 'failed') throw new Error(status.error);
  return tab.download(status);
}
