import type { Command } from 'commander';
import { checkIndex } from '../../api/errors.ts';
import type { Session } from '../../api/session.ts';
import type { DrawCounters } from '../../replay/replay.ts';
import { checkOutputPath, writeWhole } from '../write-whole.ts';
import { count, counterTitles, plural, table } from './format.ts';
import { frameOption, jsonOption, threadsOption, wholeNumber } from './options.ts';
import { printNote, printResult } from './output.ts';
import { warnOfProblems } from './problems-note.ts';
import { withSession } from './with-session.ts';

interface ReplayFlags {
  readonly frame?: number;
  readonly draw?: number;
  readonly png?: string;
  readonly threads: number;
  readonly repeat?: number;
  readonly json?: boolean;
}

type ReplayReport = Awaited<ReturnType<typeof replay>>;

export function registerReplay(program: Command): void {
  program
    .command('replay')
    .description('replay a frame, count its work and save its picture')
    .argument('<file>', 'the capture')
    .addOption(frameOption())
    .option('--draw <N>', 'a draw context, from 0: add its counts, and save its target as the picture', wholeNumber(0))
    .option('--png <file>', 'save the picture')
    .addOption(threadsOption())
    .option('--repeat <N>', 'time this many more replays of the whole frame', wholeNumber(1))
    .addOption(jsonOption())
    .action(async (file: string, flags: ReplayFlags) => {
      if (flags.png !== undefined) await checkOutputPath(flags.png, file);
      const report = await withSession(file, flags, (session) => replay(session, flags));
      warnOfProblems(report.problems);
      printResult(flags.json, report, () => describe(report, flags));
    });
}

async function replay(session: Session, { draw, png, threads, repeat, ...flags }: ReplayFlags) {
  const { index: frame, summaries } = session.outline({ frame: flags.frame });
  if (draw !== undefined) checkIndex(draw, summaries.length, 'draw', `frame ${frame}`);
  const [firstMs, ...repeatedMs] = await session.time({ frame, repeat: 1 + (repeat ?? 0) });
  const { total, draws, problems } = await session.counters({ frame });
  if (png !== undefined) {
    await writeWhole(png, await session.png({ frame, draw }));
    printNote(`Saved ${png}`);
  }
  return {
    frame,
    threads,
    firstMs,
    ms: repeat === undefined ? [firstMs] : repeatedMs,
    counters: total,
    draw: draw === undefined ? undefined : { index: draw, name: summaries[draw].name, counters: draws[draw] },
    problems,
  };
}

function describe({ frame, threads, firstMs, ms, counters, draw }: ReplayReport, { repeat }: ReplayFlags): string[] {
  const keys: (keyof DrawCounters)[] = [
    'vertices',
    'triangles',
    'trianglesCulled',
    'fragments',
    'fragmentsShaded',
    'samplesPassed',
  ];
  return [
    ...(draw ? [`Draw ${draw.index}: ${draw.name}`, ''] : []),
    'Work (counted)',
    ...table(
      ['', `Frame ${frame}`, ...(draw ? [`Draw ${draw.index}`] : [])],
      keys.map((key) => [counterTitles[key], counters[key], ...(draw ? [draw.counters[key]] : [])]),
    ),
    '',
    `Time on the software GPU, ${plural(threads, 'thread')} (measured)`,
    `  First replay, cold: ${firstMs.toFixed(1)} ms`,
    ...(repeat === undefined ? [] : [`  ${count(repeat)} more: ${describeSpread(ms)}`]),
  ];
}

function describeSpread(ms: readonly number[]): string {
  const sorted = ms.toSorted((a, b) => a - b);
  const last = sorted.length - 1;
  const median = (sorted[Math.floor(last / 2)] + sorted[Math.ceil(last / 2)]) / 2;
  return `median ${median.toFixed(1)} ms, from ${sorted[0].toFixed(1)} to ${sorted[last].toFixed(1)}`;
}
