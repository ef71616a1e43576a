import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page, Request, Worker } from 'playwright-core';
import type { RemoteStatus } from '../../recorder/remote.ts';
import { packagePath } from '../paths.ts';
import { firstLine } from './launch.ts';
import { servePage, type PageServer } from './serve-page.ts';
import type { Target } from './target.ts';
import { runFirstInWorkers } from './worker-scripts.ts';

/** `when` and `until` are JavaScript expressions. */
export interface Plan {
  readonly frames?: number;
  readonly when?: string;
  readonly until?: string;
}

/** The page, an iframe or a worker. */
export interface Frame {
  evaluate<Result>(script: string): Promise<Result>;
}

export interface FrameStatus extends RemoteStatus {
  readonly frame: Frame;
  readonly isWorker: boolean;
}

const REMOTE = "globalThis[Symbol.for('drawback.remote')]";
const CHUNK_BYTES = 12 << 20;
const MOST_COMPLAINTS = 5;
const WORKER_ANSWER_MS = 50;

function startScript({ frames, when, until }: Plan): string {
  const condition = (expression?: string) => (expression === undefined ? 'undefined' : `() => (${expression}\n)`);
  return `${REMOTE}.start({ frames: ${frames}, when: ${condition(when)}, until: ${condition(until)} });`;
}

/** None if it is navigating, or gone. */
async function statusOf(frame: Frame, isWorker: boolean): Promise<FrameStatus[]> {
  const status = await frame.evaluate<RemoteStatus | undefined>(`${REMOTE}?.status()`).catch(() => undefined);
  return status ? [{ ...status, frame, isWorker }] : [];
}

/** A browser tab with the recorder in each of its frames and workers. */
export class RecordedPage {
  readonly page: Page;
  /** The page's first uncaught errors and failed requests. */
  readonly complaints = new Set<string>();
  /** How many requests have started or ended. */
  networkEvents = 0;
  private readonly requests = new Set<Request>();
  private readonly workerScripts: string[];
  private readonly workers = new WeakMap<Worker, { last: FrameStatus[]; pending?: Promise<unknown> }>();
  private hasCrashed = false;
  private readonly url: string;
  private readonly server: PageServer | undefined;

  static async open(browser: Browser, target: Target, size: { width: number; height: number }): Promise<RecordedPage> {
    const script = await readFile(packagePath('dist/recorder/inject.js'), 'utf8').catch((cause: unknown) => {
      throw new Error('The recorder is not built. Run "npm run build".', { cause });
    });
    const context = await browser.newContext({ viewport: size, deviceScaleFactor: 1 });
    await context.addInitScript(script);
    const page = await context.newPage();
    if ('url' in target) return new RecordedPage(page, script, target.url, undefined);
    const server = await servePage(target.file);
    await context.addCookies([server.cookie]);
    return new RecordedPage(page, script, server.url + target.suffix, server);
  }

  private constructor(page: Page, script: string, url: string, server: PageServer | undefined) {
    this.page = page;
    this.url = url;
    this.server = server;
    this.workerScripts = [script];
    runFirstInWorkers(page, this.workerScripts);
    page.on('crash', () => (this.hasCrashed = true));
    page.on('pageerror', (error) => this.complain(firstLine(error)));
    page.on('request', (request) => this.noteRequest(request, true));
    page.on('requestfinished', (request) => this.noteRequest(request, false));
    page.on('requestfailed', (request) => {
      this.noteRequest(request, false);
      const reason = request.failure()?.errorText;
      if (reason !== 'net::ERR_ABORTED') this.complain(`${request.url()} did not load (${reason})`);
    });
    page.on('response', (response) => {
      const isIcon = response.url().endsWith('/favicon.ico');
      if (response.status() >= 400 && !isIcon) this.complain(`${response.url()} did not load (${response.status()})`);
    });
  }

  get isDownloading(): boolean {
    return this.requests.size > 0;
  }

  /** With a plan, recording starts before the page's own scripts. */
  async load(timeoutMs: number, plan?: Plan): Promise<void> {
    if (plan) {
      await this.page.addInitScript(startScript(plan));
      this.workerScripts.push(startScript(plan));
    }
    // Going to the same address again would only move to its fragment.
    if (this.page.url() !== 'about:blank') await this.page.goto('about:blank');
    this.requests.clear();
    const advice = 'Check the address, and that its server is running.';
    const response = await this.page
      .goto(this.url, { waitUntil: 'commit', timeout: timeoutMs })
      .catch((cause: unknown) => {
        throw new Error(`${this.url} did not load (${firstLine(cause).replace(/ at \S+$/, '')}). ${advice}`, { cause });
      });
    if (response && response.status() >= 400) {
      throw new Error(`${this.url} did not load (HTTP status ${response.status()}). ${advice}`);
    }
  }

  /** Of the page, its iframes and its workers, with the one that has drawn most first. */
  async statuses(): Promise<FrameStatus[]> {
    const answers = await Promise.all([
      // A frame with no address has yet to load, and would never answer.
      ...this.page.frames().map((frame) => (frame.url() ? statusOf(frame, false) : [])),
      ...this.page.workers().map((worker) => this.statusOfWorker(worker)),
    ]);
    if (this.hasCrashed) throw new Error('The page crashed, perhaps for lack of memory. Try fewer --frames.');
    if (this.page.isClosed()) throw new Error('The browser was closed before the capture was finished.');
    return answers.flat().toSorted((a, b) => b.draws - a.draws);
  }

  /** A worker cannot see the page's variables, so a condition that comes true in the page counts for it too. */
  async relayConditions(statuses: readonly FrameStatus[]): Promise<void> {
    const inPage = statuses.filter(({ isWorker }) => !isWorker);
    const hasBegun = inPage.some(({ phase }) => phase === 'recording');
    const hasEnded = inPage.some(({ isAtEnd }) => isAtEnd);
    for (const { frame, phase, recordedFrames, isWorker, contexts } of statuses) {
      if (!isWorker || contexts === 0) continue;
      if (hasBegun && phase === 'waiting') await frame.evaluate(`${REMOTE}.begin()`);
      if (hasEnded && recordedFrames > 0) await this.stop(frame);
    }
  }

  async start(frame: Frame, plan: Plan): Promise<void> {
    await frame.evaluate(startScript(plan));
  }

  async stop(frame: Frame): Promise<void> {
    await frame.evaluate(`${REMOTE}.stop()`);
  }

  async download({ frame, byteLength }: FrameStatus): Promise<Uint8Array> {
    const file = new Uint8Array(byteLength);
    for (let start = 0; start < byteLength; start += CHUNK_BYTES) {
      const text = await frame.evaluate<string>(`${REMOTE}.read(${start}, ${start + CHUNK_BYTES})`);
      file.set(Buffer.from(text, 'base64'), start);
    }
    return file;
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.page.context().close(), this.server?.close()]);
  }

  /** One that computes or waits without a break never answers, so only those that draw are waited for. */
  private async statusOfWorker(worker: Worker): Promise<FrameStatus[]> {
    const state = this.workers.get(worker) ?? { last: [] };
    this.workers.set(worker, state);
    state.pending ??= statusOf(worker, true).then((last) => Object.assign(state, { last, pending: undefined }));
    await (state.last[0]?.draws ? state.pending : Promise.race([state.pending, sleep(WORKER_ANSWER_MS)]));
    return state.last;
  }

  private noteRequest(request: Request, isOpen: boolean): void {
    // Streams stay open for as long as they play.
    if (['media', 'eventsource'].includes(request.resourceType()) || !request.url().startsWith('http')) return;
    this.networkEvents++;
    if (isOpen) this.requests.add(request);
    else this.requests.delete(request);
  }

  private complain(text: string): void {
    if (this.complaints.size < MOST_COMPLAINTS) this.complaints.add(text);
  }
}
