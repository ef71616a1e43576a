import { setTimeout as sleep } from 'node:timers/promises';
import type { FrameStatus, RecordedPage } from './recorded-page.ts';

const POLL_MS = 100;
/** Long enough for a downloaded model or image to be decoded and reach the GPU. */
const QUIET_MS = 1500;
/** A page on a slow GPU may take longer than that over a single frame. */
const QUIET_TICKS = 3;
/** An app that streams its world never stops loading. */
const LONGEST_LOAD_MS = 20_000;
const IDLE_TICKS = 30;
const BUSY_MS = 10_000;

/** How long a count has stood still, in time and in animation ticks. */
class Stillness {
  private value = Number.NaN;
  private since = { ms: 0, ticks: 0 };

  observe(value: number, ticks: number): void {
    if (value !== this.value) this.since = { ms: performance.now(), ticks };
    this.value = value;
  }

  hasLasted(ms: number, ticks: number, status: FrameStatus): boolean {
    return performance.now() - this.since.ms >= ms && (!status.isAnimating || status.ticks - this.since.ticks >= ticks);
  }
}

/** Follows a page from its load, to tell when it has what it needs, and whether it still draws. */
export class PageWatcher {
  /** From the last poll. */
  statuses: FrameStatus[] = [];
  private answeredAt = 0;
  private readonly page: RecordedPage;
  private readonly loading = new Stillness();
  private readonly drawing = new Stillness();
  private firstDrawAt: number | undefined;

  constructor(page: RecordedPage) {
    this.page = page;
  }

  /** The first status, of any frame, that passes the test; undefined if `timeoutMs` pass first. */
  async waitFor(test: (status: FrameStatus) => boolean, timeoutMs: number): Promise<FrameStatus | undefined> {
    const finished = new AbortController();
    // A page that is stuck in a script never answers.
    const timeout = sleep(timeoutMs, undefined, { signal: finished.signal });
    const poll = async () => {
      while (!finished.signal.aborted) {
        await this.refresh();
        const found = this.statuses.find(test);
        if (found) return found;
        await sleep(POLL_MS);
      }
      return undefined;
    };
    return Promise.race([poll(), timeout]).finally(() => finished.abort());
  }

  /** Its script has been running without a break, so `statuses` is out of date. */
  get isBusy(): boolean {
    return this.statuses.length === 0 || performance.now() - this.answeredAt > BUSY_MS;
  }

  /** Nothing is being downloaded, and no buffer, texture or program has been made for a while. */
  isQuiet(status: FrameStatus): boolean {
    return !this.page.isDownloading && this.loading.hasLasted(QUIET_MS, QUIET_TICKS, status);
  }

  hasLoaded(status: FrameStatus): boolean {
    if (status.draws === 0 || this.firstDrawAt === undefined) return false;
    return this.isQuiet(status) || performance.now() - this.firstDrawAt > LONGEST_LOAD_MS;
  }

  /** It has drawn nothing for this long, or never has and has loaded nothing either. */
  hasIdled(ms: number, status: FrameStatus): boolean {
    if (status !== this.statuses[0] || !this.drawing.hasLasted(ms, IDLE_TICKS, status)) return false;
    if (status.draws > 0) return this.hasLoaded(status);
    return !this.page.isDownloading && this.loading.hasLasted(ms, QUIET_TICKS, status);
  }

  private async refresh(): Promise<void> {
    this.statuses = await this.page.statuses();
    await this.page.relayConditions(this.statuses);
    this.answeredAt = performance.now();
    const [busiest] = this.statuses;
    if (!busiest) return;
    if (busiest.draws > 0) this.firstDrawAt ??= performance.now();
    this.loading.observe(this.page.networkEvents + busiest.creations, busiest.ticks);
    this.drawing.observe(busiest.draws, busiest.ticks);
  }
}
