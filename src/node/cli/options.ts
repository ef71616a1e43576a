import { InvalidArgumentError, Option } from 'commander';
import { defaultThreads, mostThreads } from '../open-capture.ts';

/** A parser for an option whose value is a whole number in a range. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number, ${range}.`);
  };
}

export function percentage(text: string): number {
  const value = Number.parseFloat(text);
  if (/^(\d+\.?\d*|\.\d+)%?$/.test(text) && value <= 100) return value;
  throw new InvalidArgumentError('Give a percentage from 0 to 100, such as 0.5.');
}

export const jsonOption = () => new Option('--json', 'print the result as one JSON object');

export const frameOption = () =>
  new Option('--frame <N>', 'the frame, from 0 (default: the last)').argParser(wholeNumber(0));

export const threadsOption = () =>
  new Option('--threads <N>', 'threads to replay on').argParser(wholeNumber(1, mostThreads)).default(defaultThreads);
