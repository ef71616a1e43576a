import type { Position } from '../replay/replay.ts';

/** Work for the GPU. It must be safe to start again after its signal has aborted it. */
export type Task<T> = (signal: AbortSignal) => Promise<T>;

interface Job {
  readonly task: Task<unknown>;
  readonly urgency: number;
  readonly settle: PromiseSettlers;
}

interface PromiseSettlers {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

const BACKGROUND = 0;
const ORDINARY = 1;
const STEPPING = 2;

/** Background work moves the replay, so it holds off while a user may still be between two steps. */
const IDLE_MS = 150;

/**
 * Runs one task at a time, the most urgent first. A task that is interrupted by a more urgent one starts again later,
 * and its caller notices nothing. A cancelled one rejects with an `AbortError`.
 */
export class GpuQueue {
  private waiting: Job[] = [];
  private running: { job: Job; controller: AbortController; cancelled: boolean } | undefined;
  private steppingAt: Position | undefined;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;
  private onClosed: (() => void) | undefined;

  run<T>(task: Task<T>): Promise<T> {
    return this.add(task, ORDINARY);
  }

  /** A question about one position. It cancels those about any other, whose answers nobody is waiting for. */
  step<T>(position: Position, task: Task<T>): Promise<T> {
    if (position.frame !== this.steppingAt?.frame || position.draw !== this.steppingAt.draw) {
      this.cancel((job) => job.urgency === STEPPING);
    }
    this.steppingAt = position;
    return this.add(task, STEPPING);
  }

  /** Work for when there is nothing else to do. It replaces earlier background work. */
  background(task: Task<void>): Promise<void> {
    this.cancel((job) => job.urgency === BACKGROUND);
    return this.add(task, BACKGROUND);
  }

  /** Cancels everything, and calls back as soon as no task is running. */
  close(onClosed: () => void): void {
    if (this.onClosed) return;
    this.onClosed = onClosed;
    this.cancel(() => true);
    this.advance();
  }

  private add<T>(task: Task<T>, urgency: number): Promise<T> {
    if (this.onClosed) return Promise.reject(new Error('This capture has been closed.'));
    return new Promise<T>((resolve, reject) => {
      this.waiting.push({ task, urgency, settle: { resolve, reject } });
      if (this.running && this.running.job.urgency < urgency) this.running.controller.abort();
      this.advance();
    });
  }

  private cancel(isStale: (job: Job) => boolean): void {
    const reason = new DOMException('The request was cancelled.', 'AbortError');
    for (const job of this.waiting.filter(isStale)) job.settle.reject(reason);
    this.waiting = this.waiting.filter((job) => !isStale(job));
    if (this.running && isStale(this.running.job)) {
      this.running.cancelled = true;
      this.running.controller.abort(reason);
    }
  }

  private advance(): void {
    clearTimeout(this.idleTimer);
    if (this.running) return;
    if (this.onClosed) return this.onClosed();
    const job = this.waiting.toSorted((a, b) => b.urgency - a.urgency).at(0);
    if (job?.urgency === BACKGROUND) this.idleTimer = setTimeout(() => void this.start(job), IDLE_MS);
    else if (job) void this.start(job);
  }

  private async start(job: Job): Promise<void> {
    this.waiting.splice(this.waiting.indexOf(job), 1);
    const running = { job, controller: new AbortController(), cancelled: false };
    const { signal } = running.controller;
    this.running = running;
    try {
      job.settle.resolve(await job.task(signal));
    } catch (error) {
      if (signal.aborted && error === signal.reason && !running.cancelled) this.waiting.unshift(job);
      else job.settle.reject(error);
    }
    this.running = undefined;
    this.advance();
  }
}
