import { plural } from './format.ts';
import { printable, printNote } from './output.ts';

const mostListed = 10;

/** Says what the replay could not do, since its picture and counts are not to be trusted from there on. */
export function warnOfProblems(problems: readonly { frame?: number; draw: number; message: string }[]): void {
  for (const { frame, draw, message } of problems.slice(0, mostListed)) {
    printNote(`warning: ${frame === undefined ? '' : `frame ${frame}, `}draw ${draw}: ${printable(message)}`);
  }
  const rest = problems.length - mostListed;
  if (rest > 0) printNote(`warning: and ${plural(rest, 'more problem')}, which --json lists.`);
}
