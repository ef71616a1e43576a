// A process of its own, so that a replay that hangs or runs out of memory can be killed. See judge-process.ts.
import { writeFileSync } from 'node:fs';
import { comparePixels, countAtLeast, DIFFERENT } from '../src/analysis/compare-pixels.ts';
import type { Check, Picture, Session } from '../src/node/index.ts';
import type { Attempt, PICTURES } from './results.ts';

export interface Case {
  readonly capture: string;
  /** Where to write the pictures of the worst check. */
  readonly pictures: Record<(typeof PICTURES)[number], string>;
  /** A conformance page is judged by its readbacks alone. */
  readonly onlyReadbacks: boolean;
  /** The same frames, recorded on the other GPU. */
  readonly peerCapture?: string;
}

export type Verdict = Omit<Attempt, 'gpu'>;

const MOST_PROBLEMS = 5;
const built = new URL('../dist/node/index.js', import.meta.url).href;
const { openCapture, encodePng }: typeof import('../src/node/index.ts') = await import(built);

async function withSession<T>(capture: string, work: (session: Session) => Promise<T>): Promise<T> {
  // Most pages are so small that starting threads would take longer than replaying.
  const session = await openCapture(capture, { threads: 1 });
  return work(session).finally(() => session.dispose());
}

async function judge(session: Session, { pictures, onlyReadbacks, peerCapture }: Case): Promise<Verdict> {
  const verification = await session.verify();
  const checks = verification.checks.filter(({ kind }) => !onlyReadbacks || kind === 'readback');
  const failed = checks.filter(({ ok }) => !ok);
  const problems = [...new Set(verification.problems.map(({ message }) => message))];
  const notes = problems.slice(0, MOST_PROBLEMS);
  if (checks.length === 0) {
    return { outcome: 'could not be recorded', notes: ['The capture stores nothing to check.', ...notes] };
  }

  const worst = failed[0] ?? checks.reduce((a, b) => (a.differingPercent > b.differingPercent ? a : b));
  notes.push(`${failed.length} of ${checks.length} checks failed.`, describe(worst));
  const uncounted = verification.checks.find((check) => !check.ok && !failed.includes(check));
  if (uncounted) notes.push(`Not counted: ${describe(uncounted)}`);
  const { before, after, difference } = await session.comparison(worst);
  if (!onlyReadbacks && isBlank(before)) notes.push('The recorded picture is of one colour, so it proves little.');
  writeFileSync(pictures.recorded, encodePng(before));
  writeFileSync(pictures.replayed, encodePng(after));
  writeFileSync(pictures.difference, encodePng(difference));

  let isClose = failed.length === 0;
  if (!isClose && peerCapture) {
    const gaps = await withSession(peerCapture, (peer) => measureGaps(session, peer, failed));
    isClose = gaps !== undefined && failed.every((check, index) => check.differingPercent <= gaps[index]);
    if (gaps) notes.push(`There the two GPUs differ from each other in ${gaps[0].toFixed(2)}%.`);
  }
  const outcome = problems.length > 0 ? 'replay problem' : isClose ? 'matches' : 'differs';
  const failedAt = checks.flatMap(({ ok }, index) => (ok ? [] : [index]));
  return { outcome, notes, checks: { count: checks.length, failed: failedAt }, hasPictures: true };
}

function isBlank({ rgba }: Picture): boolean {
  return rgba.every((byte, index) => byte === rgba[index % 4]);
}

function describe({ what, differingPercent }: Check): string {
  return `${what} differs in ${differingPercent.toFixed(2)}%.`;
}

/** How far the two recordings are from each other at each check, unless they do not line up picture for picture. */
async function measureGaps(session: Session, peer: Session, checks: readonly Check[]): Promise<number[] | undefined> {
  const asPixels = ({ width, height, rgba }: Picture) => ({ format: 'rgba8', width, height, bytes: rgba }) as const;
  const gaps: number[] = [];
  for (const check of checks) {
    const ours = (await session.comparison(check)).before;
    const theirs = (await peer.comparison(check).catch(() => undefined))?.before;
    if (check.kind !== 'picture' || theirs?.width !== ours.width || theirs.height !== ours.height) return undefined;
    const verdicts = comparePixels(asPixels(ours), asPixels(theirs));
    gaps.push((100 * countAtLeast(verdicts, DIFFERENT)) / verdicts.length);
  }
  return gaps;
}

process.on('message', async (asked: Case) => {
  const verdict = await withSession(asked.capture, (session) => judge(session, asked)).catch(
    (error: unknown): Verdict => ({ outcome: 'replay problem', notes: [`The replay threw ${String(error)}`] }),
  );
  process.send?.(verdict);
});
