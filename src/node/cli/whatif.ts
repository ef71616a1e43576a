import { Help, type Command } from 'commander';
import { encodePng } from '../../api/pictures.ts';
import { listWhatIfs, type WhatIfStepReport, type WorkCounts } from '../../api/what-ifs.ts';
import { checkOutputPath, writeWhole } from '../write-whole.ts';
import { counterTitles, figure, percent, plural, table } from './format.ts';
import { frameOption, jsonOption, threadsOption } from './options.ts';
import { printNote, printResult } from './output.ts';
import { warnOfProblems } from './problems-note.ts';
import { withSession } from './with-session.ts';

interface WhatIfFlags {
  readonly frame?: number;
  readonly png?: string;
  readonly threads: number;
  readonly json?: boolean;
}

export function registerWhatIf(program: Command): void {
  program
    .command('whatif')
    .description('apply what-ifs to a frame, in order, and count what each changes')
    .argument('<file>', 'the capture')
    .argument('<names...>', 'each is NAME or NAME:PARAMETER=VALUE')
    .addOption(frameOption())
    .option('--png <file>', 'save the picture after the last what-if')
    .addOption(threadsOption())
    .addOption(jsonOption())
    .addHelpText('after', describeCatalogue)
    .action(tryWhatIfs);
}

function describeCatalogue(): string {
  const indented = (text: string) => new Help().boxWrap(text, 74).replaceAll(/^/gm, '      ');
  const entries = listWhatIfs().flatMap(({ name, description, parameters }) => [
    `  ${name}`,
    indented(description),
    ...parameters.map((each) => indented(`${each.name}=${each.choices?.join('|') ?? '…'}  ${each.description}`)),
  ]);
  return ['', 'What-ifs:', ...entries].join('\n');
}

async function tryWhatIfs(file: string, steps: string[], flags: WhatIfFlags): Promise<void> {
  if (flags.png !== undefined) await checkOutputPath(flags.png, file);
  const { pictures, ...report } = await withSession(file, flags, (session) =>
    session.whatIf({ frame: flags.frame, steps }),
  );
  if (flags.png !== undefined) {
    await writeWhole(flags.png, encodePng(pictures.final));
    printNote(`Saved ${flags.png}`);
  }
  warnOfProblems(report.steps.at(-1)?.problems ?? []);
  const pixels = pictures.after.width * pictures.after.height;
  printResult(flags.json, report, () => [
    `Frame ${report.frame}. All figures are counted, each step against the one before.`,
    ...report.steps.flatMap((step) => describeStep(step, pixels)),
  ]);
}

function describeStep({ name, comment, before, after, differingPixels }: WhatIfStepReport, pixels: number): string[] {
  const changed = (Object.keys(before) as (keyof WorkCounts)[]).filter((key) => before[key] !== after[key]);
  const rows = changed.map((key) => [
    counterTitles[key],
    before[key],
    after[key],
    figure(change(before[key], after[key])),
  ]);
  return [
    '',
    `${name}: ${comment}`,
    ...(rows.length > 0 ? table(['', 'Before', 'After', 'Change'], rows) : ['  No count changed.']),
    differingPixels === 0
      ? '  The picture is identical.'
      : `  The picture differs in ${plural(differingPixels, 'pixel')} (${percent((100 * differingPixels) / pixels)}).`,
  ];
}

function change(before: number, after: number): string {
  const percentage = (100 * (after - before)) / before;
  return before === 0 ? 'new' : `${after > before ? '+' : ''}${percentage.toFixed(2)}%`;
}
