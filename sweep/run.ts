// Records each page in a folder, checks its replay, and writes a contact sheet. See docs/fidelity.md.
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InvalidArgumentError, Option, program } from 'commander';
import { contactSheet } from './contact-sheet.tsx';
import { Examiner, type ExaminerOptions } from './examiner.ts';
import { listPages, sampleOrder } from './pages.ts';
import { isFailure, Results, summarise } from './results.ts';

interface Flags extends Omit<ExaminerOptions, 'folder' | 'out'> {
  readonly out?: string;
  readonly match?: RegExp;
  readonly sample?: number;
  readonly seed: string;
  readonly redoFailures?: boolean;
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

function size(text: string): Flags['size'] {
  const [, width, height] = /^([1-9]\d*)[x×]([1-9]\d*)$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError('Give a size such as 640x360.');
  return { width: Number(width), height: Number(height) };
}

function pattern(text: string): RegExp {
  try {
    return new RegExp(text);
  } catch (error) {
    throw new InvalidArgumentError(String(error));
  }
}

const GPUS = ['swiftshader', 'llvmpipe'];
program
  .name('npm run sweep --')
  .argument('<folder>', 'the pages are its HTML files, at any depth')
  .option('--out <folder>', 'where results are kept, and resumed from (default: sweep-results/NAME)')
  .option('--match <regexp>', 'only pages whose path from the folder matches', pattern)
  .option('--sample <pages>', 'only so many, drawn at random and spread over the subfolders', count)
  .option('--seed <text>', 'which sample', '1')
  .option('--redo-failures', 'try the pages that failed again')
  .addOption(
    new Option('--gpus <names...>', 'a page that fails on one is tried on the next').choices(GPUS).default(GPUS),
  )
  .addOption(new Option('--size <WxH>', 'of the page').argParser(size).default(size('640x360'), '640x360'))
  .option('--timeout <seconds>', 'for each recording, and each replay', count, 120)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();

const flags = program.opts<Flags>();
const folder = resolve(program.args[0]);
if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) program.error(`There is no folder ${folder}.`);
const listed = listPages(folder).filter((page) => flags.match?.test(page) ?? true);
if (listed.length === 0) program.error(`${folder} has no HTML file${flags.match ? ` matching ${flags.match}` : ''}.`);
const pages = flags.sample ? sampleOrder(listed, flags.seed).slice(0, flags.sample) : listed;

const out = resolve(flags.out ?? join('sweep-results', basename(folder)));
mkdirSync(out, { recursive: true });
const results = new Results(out);
const known = () => pages.flatMap((page) => results.byPage.get(page) ?? []);
const sheet = join(out, 'index.html');
const writeSheet = () => writeFileSync(sheet, contactSheet(`Sweep of ${basename(folder)}`, known()));

const examiner = new Examiner({ ...flags, folder, out });
// The page in hand is left without a result, so that the next run starts with it.
let isInterrupted = false;
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => {
    isInterrupted = true;
    void examiner.close().then(() => process.exit(130));
  });
}

try {
  for (const [index, page] of pages.entries()) {
    const earlier = results.byPage.get(page);
    if (earlier && !(flags.redoFailures && isFailure(earlier.outcome))) continue;
    const result = await examiner.examine(page);
    if (isInterrupted) break;
    results.add(result);
    writeSheet();
    console.error(`${index + 1}/${pages.length} ${page}: ${result.outcome} (${result.seconds} s)`);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
} finally {
  await examiner.close();
}
writeSheet();
console.log([...summarise(known()), sheet].join('\n'));
if (known().some(({ outcome }) => isFailure(outcome))) process.exitCode ??= 1;
