import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SOFTWARE_GPU_ARGS } from '../src/node/browser/launch.ts';

export type Gpu = keyof typeof SOFTWARE_GPU_ARGS;

/** A page that was tried on both GPUs has the earlier of its two outcomes. */
export const OUTCOMES = [
  'matches',
  'replay problem',
  'differs',
  'timed out',
  'could not be recorded',
  'does not load offline',
  'reads no pixels',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const PICTURES = ['recorded', 'replayed', 'difference'] as const;

export function isFailure(outcome: Outcome): boolean {
  return !['matches', 'does not load offline', 'reads no pixels'].includes(outcome);
}

/** One recording of a page, and its replay. */
export interface Attempt {
  readonly gpu: Gpu;
  readonly outcome: Outcome;
  readonly notes: readonly string[];
  /** How many checks count, and the indices of those that failed. */
  readonly checks?: { readonly count: number; readonly failed: readonly number[] };
  /** Whether `fileOf` names a file for each of `PICTURES`. */
  readonly hasPictures?: boolean;
}

export interface PageResult {
  readonly page: string;
  readonly outcome: Outcome;
  readonly attempts: readonly Attempt[];
  readonly seconds: number;
}

/** The path of an attempt's capture or picture, from the results folder. */
export function fileOf(page: string, gpu: Gpu, what: 'capture' | (typeof PICTURES)[number]): string {
  return `pages/${page}.${gpu}.${what === 'capture' ? 'drawback' : `${what}.png`}`;
}

/** A line for each page, written as soon as it is known. A later line replaces an earlier one. */
export class Results {
  readonly byPage = new Map<string, PageResult>();
  private readonly path: string;

  constructor(folder: string) {
    this.path = join(folder, 'results.jsonl');
    const lines = existsSync(this.path) ? readFileSync(this.path, 'utf8').split('\n').filter(Boolean) : [];
    for (const result of lines.map((line): PageResult => JSON.parse(line))) this.byPage.set(result.page, result);
  }

  add(result: PageResult): void {
    this.byPage.set(result.page, result);
    appendFileSync(this.path, `${JSON.stringify(result)}\n`);
  }
}

/** Neither GPU's recording matches as a whole, but no check fails on both. */
function matchesByTurns({ outcome, attempts: [first, second] }: PageResult): boolean {
  const [ours, theirs] = [first.checks, second?.checks];
  if (outcome !== 'differs' || !ours || ours.count !== theirs?.count) return false;
  return ours.failed.every((index) => !theirs.failed.includes(index));
}

export function summarise(results: readonly PageResult[]): string[] {
  const count = (test: (outcome: Outcome) => boolean) => results.filter(({ outcome }) => test(outcome)).length;
  const matching = count((outcome) => outcome === 'matches');
  const judged = matching + count(isFailure);
  const share = judged > 0 ? ` (${((100 * matching) / judged).toFixed(1)}%)` : '';
  return [
    ...OUTCOMES.map((outcome) => `${outcome}: ${count((each) => each === outcome)}`),
    `${matching} of ${judged} match${share}, leaving out pages that do not load offline or read no pixels.`,
    `In ${results.filter(matchesByTurns).length} of those that differ, each check matches one GPU or the other.`,
  ];
}
