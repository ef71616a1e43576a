import type { Command } from 'commander';
import type { Verification } from '../../analysis/verify.ts';
import { exitCodes } from './exit-codes.ts';
import { count, figure, percent, plural, table } from './format.ts';
import { jsonOption, percentage, threadsOption } from './options.ts';
import { printResult } from './output.ts';
import { warnOfProblems } from './problems-note.ts';
import { withSession } from './with-session.ts';

interface VerifyFlags {
  readonly tolerance?: number;
  readonly threads: number;
  readonly json?: boolean;
}

export function registerVerify(program: Command): void {
  program
    .command('verify')
    .description('check the replay against every picture and readback that the capture stores')
    .argument('<file>', 'the capture')
    .option('--tolerance <percent>', 'the share of pixels that may differ (default: 1)', percentage)
    .addOption(threadsOption())
    .addOption(jsonOption())
    .action(async (file: string, flags: VerifyFlags) => {
      const result = await withSession(file, flags, (session) => session.verify({ tolerancePercent: flags.tolerance }));
      warnOfProblems(result.problems);
      printResult(flags.json, result, () => describe(result));
      if (!result.ok) process.exitCode = exitCodes.checkFailed;
    });
}

function describe({ checks, problems }: Verification): string[] {
  if (checks.length === 0) return ['Not verified: the capture stores no picture or readback to check against.'];
  const failed = checks.filter((check) => !check.ok).length;
  return [
    ...table(
      ['Check', 'Differing (counted)', 'Allowed', 'Result'],
      checks.map((check) => [
        check.what,
        figure(percent(check.differingPercent)),
        figure(`${check.allowedPercent}%`),
        check.ok ? 'ok' : 'FAILED',
      ]),
    ),
    '',
    failed > 0
      ? `The replay does not match the recording: ${count(failed)} of ${plural(checks.length, 'check')} failed.`
      : describePass(problems.length),
  ];
}

function describePass(problems: number): string {
  if (problems === 0) return 'The replay matches the recording.';
  return `Every check passed, but the replay is incomplete: it reported ${plural(problems, 'problem')}.`;
}
