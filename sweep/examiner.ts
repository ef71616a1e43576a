import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { firstLine } from '../src/node/browser/launch.ts';
import { RecordedPage } from '../src/node/browser/recorded-page.ts';
import { Browsers } from './browsers.ts';
import { TimeoutError, withDeadline } from './deadline.ts';
import { JudgeProcess } from './judge-process.ts';
import type { Case, Verdict } from './judge.ts';
import { isConformancePage, recordConformancePage, recordScene } from './record.ts';
import { fileOf, isFailure, OUTCOMES, type Attempt, type Gpu, type PageResult } from './results.ts';

export interface ExaminerOptions {
  readonly folder: string;
  readonly out: string;
  /** In the order to try them. */
  readonly gpus: readonly Gpu[];
  readonly size: { readonly width: number; readonly height: number };
  /** Seconds for a recording, and as many again for its replay. */
  readonly timeout: number;
}

/** Takes one page at a time from its file to its outcome. */
export class Examiner {
  private readonly options: ExaminerOptions;
  private readonly browsers = new Browsers();
  private readonly judge = new JudgeProcess();

  constructor(options: ExaminerOptions) {
    this.options = options;
  }

  async examine(page: string): Promise<PageResult> {
    const start = performance.now();
    const attempts: Attempt[] = [];
    const isConformance = isConformancePage(join(this.options.folder, page));
    for (const gpu of this.options.gpus) {
      const attempt = { gpu, ...(await this.attempt(page, gpu, isConformance)) };
      attempts.push(attempt);
      // The other GPU would take as long again to say the same.
      if (!isFailure(attempt.outcome) || attempt.outcome === 'timed out') break;
    }
    if (!isConformance && attempts.filter(({ outcome }) => outcome === 'differs').length === 2) {
      // A scene also matches if it is no further from one GPU than the other GPU is.
      for (const [index, { gpu }] of attempts.entries()) {
        const peerCapture = this.pathOf(page, attempts[1 - index].gpu, 'capture');
        attempts[index] = { gpu, ...(await this.verdictOn(page, gpu, { onlyReadbacks: false, peerCapture })) };
        if (attempts[index].outcome === 'matches') break;
      }
    }
    const outcome = OUTCOMES[Math.min(...attempts.map((attempt) => OUTCOMES.indexOf(attempt.outcome)))];
    if (!attempts.some((attempt) => isFailure(attempt.outcome))) {
      for (const gpu of this.options.gpus) rmSync(this.pathOf(page, gpu, 'capture'), { force: true });
    }
    return { page, outcome, attempts, seconds: Math.round((performance.now() - start) / 100) / 10 };
  }

  async close(): Promise<void> {
    this.judge.close();
    await this.browsers.close();
  }

  private async attempt(page: string, gpu: Gpu, isConformance: boolean): Promise<Verdict> {
    const recording = await this.record(join(this.options.folder, page), gpu, isConformance);
    if ('outcome' in recording) return recording;

    const capture = this.pathOf(page, gpu, 'capture');
    mkdirSync(dirname(capture), { recursive: true });
    writeFileSync(capture, recording.capture);
    const verdict = await this.verdictOn(page, gpu, { onlyReadbacks: isConformance });
    return { ...verdict, notes: [...verdict.notes, ...recording.notes] };
  }

  private verdictOn(page: string, gpu: Gpu, rules: Pick<Case, 'onlyReadbacks' | 'peerCapture'>): Promise<Verdict> {
    const pictures = {
      recorded: this.pathOf(page, gpu, 'recorded'),
      replayed: this.pathOf(page, gpu, 'replayed'),
      difference: this.pathOf(page, gpu, 'difference'),
    };
    return this.judge.judge({ ...rules, capture: this.pathOf(page, gpu, 'capture'), pictures }, this.options.timeout);
  }

  private async record(file: string, gpu: Gpu, isConformance: boolean) {
    const { size, timeout } = this.options;
    // A conformance page that is not quiet spends most of its time laying out its log.
    const target = { file, suffix: isConformance ? '?quiet=1' : '' };
    const tab = await RecordedPage.open(await this.browsers.get(gpu), target, size);
    try {
      return await withDeadline(isConformance ? recordConformancePage(tab) : recordScene(tab), timeout, 'Recording');
    } catch (error) {
      const isLate = error instanceof TimeoutError;
      // The GPU process may be stuck too.
      if (isLate) await this.browsers.close();
      return {
        outcome: isLate ? 'timed out' : 'could not be recorded',
        notes: [firstLine(error), ...tab.complaints],
      } as const;
    } finally {
      await tab.close();
    }
  }

  private pathOf(...file: Parameters<typeof fileOf>): string {
    return join(this.options.out, fileOf(...file));
  }
}
