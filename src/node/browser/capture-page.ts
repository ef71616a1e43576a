import { Script } from 'node:vm';
import type { Browser } from 'playwright-core';
import { launchBrowser, type LaunchOptions } from './launch.ts';
import { PageWatcher } from './page-watcher.ts';
import { RecordedPage, type FrameStatus, type Plan } from './recorded-page.ts';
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
  readonly onProgress?: (message: string) => void;
}

export const DEFAULT_SIZE = { width: 1280, height: 720 };
export const DEFAULT_TIMEOUT_SECONDS = 60;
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
  const { frames, when, until, fromStart, onProgress } = options;
  const timeoutMs = 1000 * (options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS);
  let watcher = new PageWatcher(page);

  async function waitFor(test: (status: FrameStatus) => boolean): Promise<FrameStatus> {
    const isHopeless = (status: FrameStatus) => status.usesWebGpu && status.contexts === 0 && watcher.isQuiet(status);
    const status = await watcher.waitFor(
      (each) => test(each) || (watcher.statuses.every((s) => s.contexts === 0) && isHopeless(each)),
      timeoutMs,
    );
    if (status && test(status)) return status;
    const complaints = [...page.complaints].map((complaint) => `\nThe page reported: ${complaint}`);
    throw new Error(explainSilence(watcher.statuses, options) + complaints.join(''));
  }

  /** A page that stops drawing before the plan is met gives the frames that it did draw. */
  async function waitForFrames(plan: Plan): Promise<FrameStatus> {
    const hasStalled = (status: FrameStatus) =>
      status.phase === 'recording' &&
      plan.until === undefined &&
      plan.when === undefined &&
      watcher.hasStoppedDrawing(status);
    const status = await waitFor((each) => isOver(each) || hasStalled(each));
    if (isOver(status)) return status;
    await page.stop(status.frame);
    return waitFor(isOver);
  }

  const plan = { frames, when, until };
  const armsItself = fromStart || when !== undefined;
  onProgress?.(`Loading ${options.target}`);
  await page.load(timeoutMs, armsItself ? plan : undefined);
  if (!armsItself) {
    const { frame } = await waitFor((status) => watcher.hasLoaded(status));
    onProgress?.('Recording');
    await page.start(frame, plan);
  }
  let status = await waitForFrames(plan);

  if (!armsItself && status.phase === 'failed' && status.recordedDraws === 0) {
    onProgress?.('The page has stopped drawing, so it is being loaded again and recorded from the start');
    const wholeLoad = { frames: frames ?? MOST_FRAMES_OF_LOAD, until };
    watcher = new PageWatcher(page);
    await page.load(timeoutMs, wholeLoad);
    status = await waitForFrames(wholeLoad);
  }
  if (status.phase === 'failed') throw new Error(`The recording failed: ${status.error}`);
  return page.download(status);
}

function isOver({ phase }: FrameStatus): boolean {
  return phase === 'done' || phase === 'failed';
}

function explainSilence(statuses: readonly FrameStatus[], options: CapturePageOptions): string {
  const time = `${options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS} s`;
  const [busiest] = statuses;
  if (!busiest) return `The page did not answer within ${time}. If it is only slow, raise --timeout.`;
  if (busiest.draws === 0) {
    if (statuses.some(({ usesWebGpu }) => usesWebGpu)) {
      return 'The page uses WebGPU, and Drawback records only WebGL. Switch the app to its WebGL renderer.';
    }
    if (statuses.some(({ usesWorkerCanvas }) => usesWorkerCanvas)) {
      return 'The page hands its canvas to a worker, which this command cannot follow. Import drawback/recorder there.';
    }
    const what = statuses.some(({ contexts }) => contexts > 0)
      ? 'made a WebGL context but drew nothing'
      : 'did not use WebGL';
    return (
      `The page ${what} within ${time}. If it waits for a click, run without --headless and use it; ` +
      'if it is only slow, raise --timeout.'
    );
  }
  const thrown = busiest.error ? ` It threw ${busiest.error}.` : '';
  if (busiest.phase === 'waiting')
    return `--when was not true within ${time}.${thrown} Correct it, or raise --timeout.`;
  if (busiest.phase === 'idle') return `The page was still loading after ${time}. Raise --timeout, or give --when.`;
  if (busiest.recordedDraws === 0) {
    return `The page drew nothing more within ${time} of recording. If it draws only while loading, use --from-start.`;
  }
  if (options.until !== undefined)
    return `--until was not true within ${time}.${thrown} Correct it, or raise --timeout.`;
  return `Only ${busiest.recordedFrames} frame(s) were recorded within ${time}. Lower --frames, or raise --timeout.`;
}
