import { InvalidArgumentError, Option, type Command } from 'commander';
import { capturePage, DEFAULT_SIZE, DEFAULT_TIMEOUT_SECONDS } from '../browser/capture-page.ts';
import { parseTarget } from '../browser/target.ts';
import { checkOutputPath, writeWhole } from '../write-whole.ts';
import { byteSize } from './format.ts';
import { jsonOption, wholeNumber } from './options.ts';
import { printNote, printResult } from './output.ts';

interface Flags {
  readonly output: string;
  readonly frames?: number;
  readonly when?: string;
  readonly until?: string;
  readonly fromStart?: boolean;
  readonly size: { width: number; height: number };
  readonly timeout?: number;
  readonly headless?: boolean;
  readonly browserArg?: string[];
  readonly json?: boolean;
}

const LONGEST_SIDE = 16384;
const LONGEST_TIMEOUT_SECONDS = 86_400;

function pageSize(text: string): Flags['size'] {
  const [width, height] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= LONGEST_SIDE) return { width, height };
  throw new InvalidArgumentError(`Give a width and a height from 1 to ${LONGEST_SIDE}, such as 1280x720.`);
}

export function registerCapture(program: Command): void {
  program
    .command('capture')
    .description('record a WebGL page, unmodified, in Chrome')
    .argument('<URL|HTML>', 'the address of the page, or an HTML file')
    .requiredOption('-o, --output <FILE>', 'the capture to write')
    .option('--frames <N>', 'frames to record (default: 1, or no limit with --until)', wholeNumber(1))
    .option('--when <JS>', 'start once this expression is true in the page (default: once it has loaded)')
    .option('--from-start', "start before the page's first script")
    .option('--until <JS>', 'stop once this expression is true in the page')
    .addOption(new Option('--size <WxH>', 'the size of the page').argParser(pageSize).default(DEFAULT_SIZE, '1280x720'))
    .option(
      '--timeout <SECONDS>',
      `how long to wait for the page (default: ${DEFAULT_TIMEOUT_SECONDS})`,
      wholeNumber(1, LONGEST_TIMEOUT_SECONDS),
    )
    .option('--headless', 'show no window')
    .option('--browser-arg <ARG>', 'a flag for Chrome; may be repeated', (arg, all: string[] = []) => [...all, arg])
    .addOption(jsonOption())
    .addHelpText('after', '\nSet CHROME_PATH to choose the browser.')
    .action(async (target: string, { output, timeout, browserArg, json, ...flags }: Flags) => {
      const page = parseTarget(target);
      await checkOutputPath(output, 'file' in page ? page.file : undefined);
      const options = { ...flags, target, timeoutSeconds: timeout, browserArgs: browserArg, onProgress: printNote };
      const file = await capturePage(options);
      await writeWhole(output, file);
      printResult(json, { file: output, bytes: file.length }, () => [`Wrote ${output} (${byteSize(file.length)})`]);
    });
}
