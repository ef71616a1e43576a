import { Script } from 'node:vm';
import type { Browser } from 'playwright-core';
import { explainWait } from './explain-wait.ts';
import { hasWindow, launchBrowser, type LaunchOptions } from './launch.ts';
import { PageWatcher } from './page-watcher.ts';
import { RecordedPage, type FrameStatus } from './recorded-page.ts';
import { parseTarget } from './target.ts';

export interface CapturePageOptions extends LaunchOptions {
  /** A URL, or the path of an HTML file. */
  readonly target: string;
  /** The default is 1, or no limit with `until`. */
  readonly frames?: number;
  /** A JavaScript expression. Recording starts once it is true in the page, rather than once the page has loaded. */
  readonly when?: string;
  /** A JavaScript expression. Recording ends once it is true in the page. */
  readonly until?: string;
  /** Record from before the page's first script. */
  readonly fromStart?: boolean;
  /** Of the page, in pixels. The default is 1280×720. */
  readonly size?: { readonly width: number; readonly height: number };
  /** How long to wait for the page to draw, and then again for the frames. */
  readonly timeoutSeconds?: number;
  /** A browser to open the page in, which is left running. */
  readonly browser?: Browser;
}

export const DEFAULT_SIZE = { width: 1280, height: 720 };
export const DEFAULT_TIMEOUT_SECONDS = 120;
const UNATTENDED_MS = 15_000;
/** A page that has drawn nothing for this long is taken to have stopped. */
const STOPPED_MS = 2000;
/** For a page that draws for a while and then stops. */
const MOST_FRAMES_OF_LOAD = 600;

/** Records a page, unmodified, and gives the bytes of a `.drawback` file. An error's message says what to do. */
export async function capturePage(options: CapturePageOptions): Promise<Uint8Array> {
  const target = parseTarget(options.target);
  checkExpression('--when', options.when);
  checkExpression('--until', options.until);
  if (options.fromStart && options.when !== undefined) throw new Error('Give --from-start or --when, not both.');

  const browser = options.browser ?? (await launchBrowser(options));
  let page: RecordedPage | undefined;
  try {
    page = await RecordedPage.open(browser, target, options.size ?? DEFAULT_SIZE);
    const file = await record(page, options);
    for (const complaint of page.complaints) options.onProgress?.(`The page reported: ${complaint}`);
    return file;
  } finally {
    await page?.close();
    if (!options.browser) await browser.close();
  }
}

/** It is only parsed here. The page runs it. */
function checkExpression(flag: string, expression: string | undefined): void {
  try {
    if (expression !== undefined) new Script(`() => (${expression}\n)`);
  } catch (cause) {
    throw new Error(`${flag} needs a JavaScript expression, such as "window.ready" (${String(cause)}).`, { cause });
  }
}

async function record(page: RecordedPage, options: CapturePageOptions): Promise<Uint8Array> {
  const { frames, when, until, fromStart, timeoutSeconds, onProgress } = options;
  const timeoutMs = 1000 * (timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS);
  // With no window, nobody is going to click on a page that has gone still.
  const patienceMs = timeoutSeconds === undefined && !hasWindow(options) ? UNATTENDED_MS : timeoutMs;
  let watcher = new PageWatcher(page);

  function isHopeless(status: FrameStatus): boolean {
    if (status.phase === 'saving') return false;
    const hasOnlyWebGpu = status.usesWebGpu && watcher.statuses.every(({ draws }) => draws === 0);
    return hasOnlyWebGpu ? watcher.hasIdled(STOPPED_MS, status) : watcher.hasIdled(patienceMs, status);
  }

  async function waitFor(test: (status: FrameStatus) => boolean): Promise<FrameStatus> {
    const start = performance.now();
    const status = await watcher.waitFor((each) => test(each) || isHopeless(each), timeoutMs);
    if (status && test(status)) return status;
    const seconds = Math.round((performance.now() - start) / 1000);
    const complaints = [...page.complaints].map((complaint) => `\nThe page reported: ${complaint}`);
    throw new Error(explainWait(watcher.isBusy ? [] : watcher.statuses, seconds, until) + complaints.join(''));
  }

  /** A page that stops drawing for `idleMs` gives the frames that it did draw. */
  async function collect(idleMs: number): Promise<Uint8Array> {
    const hasRunOut = (status: FrameStatus) =>
      until === undefined &&
      status.phase === 'recording' &&
      status.recordedDraws > 0 &&
      watcher.hasIdled(idleMs, status);
    let status = await waitFor((each) => isOver(each) || hasRunOut(each));
    if (!isOver(status)) {
      if (frames !== undefined)
        onProgress?.(`The page stopped drawing after ${status.recordedFrames} of ${frames} frames`);
      await page.stop(status.frame);
      status = await waitFor(isOver);
    }
    if (status.phase === 'failed') throw new Error(`The recording failed. ${status.error}`);
    return page.download(status);
  }

  const plan = { frames, when, until };
  const armsItself = fromStart || when !== undefined;
  onProgress?.(`Loading ${options.target}`);
  await page.load(timeoutMs, armsItself ? plan : undefined);
  if (armsItself) return collect(patienceMs / 2);

  const { frame } = await waitFor((status) => watcher.hasLoaded(status));
  onProgress?.('Recording');
  await page.start(frame, plan);
  const hasDrawn = (status: FrameStatus) => status.recordedDraws > 0 || isOver(status);
  const first = await waitFor((status) => hasDrawn(status) || watcher.hasIdled(STOPPED_MS, status));
  if (hasDrawn(first)) return collect(patienceMs / 2);

  onProgress?.('The page has stopped drawing, so it is being loaded again and recorded from the start');
  watcher = new PageWatcher(page);
  await page.load(timeoutMs, { frames: frames ?? MOST_FRAMES_OF_LOAD, until });
  return collect(STOPPED_MS);
}

function isOver({ phase }: FrameStatus): boolean {
  return phase === 'done' || phase === 'failed';
}
