// Measures what the recorder costs a page, beside Spector.js, and records three large frames.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Option, program } from 'commander';
import type { Browser } from 'playwright-core';
import { byteSize } from '../../src/node/cli/format.ts';
import { wholeNumber } from '../../src/node/cli/options.ts';
import { withBrowser } from '../peers.ts';
import { verifyInNode } from '../replays.ts';
import { LARGE_CASES, recordLarge } from './large.ts';
import { BATCHES, FRAMES_A_BATCH, SPECTOR, timeCapture, timeIdle, type Captured, type Tool } from './ordinary.ts';

const PARTS = ['idle', 'capture', 'spector', ...Object.keys(LARGE_CASES)];
const CAPTURES = 5;

program
  .name('npm run bench:recorder --')
  .addOption(new Option('--only <parts...>', 'what to measure').choices(PARTS).default(PARTS))
  .option('--rounds <N>', 'how many sets of new pages to time idle', wholeNumber(1), 5)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();

const { only, rounds } = program.opts<{ only: string[]; rounds: number }>();
const folder = mkdtempSync(join(tmpdir(), 'drawback-bench-'));

const lowerQuartile = (values: readonly number[]) => values.toSorted((a, b) => a - b)[values.length >> 2];
const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;

function printTable(headings: readonly string[], rows: readonly string[][], note: string): void {
  const lines = [headings, headings.map((_, column) => (column === 0 ? '---' : '--:')), ...rows];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n\n${note}\n`);
}

/** The cells for the time that `drawback verify` takes, and its verdict. */
function replayed(file: Uint8Array): string[] {
  const path = join(folder, 'frame.drawback');
  writeFileSync(path, file);
  const start = performance.now();
  const { ok } = verifyInNode(path);
  if (!ok) process.exitCode = 1;
  return [seconds(performance.now() - start), ok ? 'yes' : '**no**'];
}

async function reportIdle(browser: Browser): Promise<void> {
  const names = { control: 'No recorder', twin: 'No recorder, again', drawback: 'Drawback', spector: SPECTOR };
  const times = new Map<Tool, number[]>();
  for (let round = 0; round < rounds; round++) {
    const tools: Tool[] = ['control', 'twin', 'drawback'];
    // Its frames are slow, and its cost is far outside the noise.
    if (round === 0 && only.includes('spector')) tools.push('spector');
    const results = await timeIdle(browser, tools);
    tools.forEach((tool, i) => times.set(tool, [...(times.get(tool) ?? []), ...results[i]]));
  }
  const control = lowerQuartile(times.get('control') ?? []);
  const rows = [...times].map(([tool, all]) => {
    const ms = lowerQuartile(all);
    return [names[tool], ms.toFixed(2), tool === 'control' ? '' : `${(100 * (ms / control - 1)).toFixed(1)}%`];
  });
  const method =
    `The lower quartile of batches of ${FRAMES_A_BATCH} frames, ${BATCHES} from each of ${rounds} new pages ` +
    '(one for Spector.js), which take turns.';
  printTable(['Idle, 420 draws', 'Script ms a frame', 'Added'], rows, method);
}

async function reportCaptures(browser: Browser): Promise<void> {
  const rows: string[][] = [];
  if (only.includes('capture')) {
    const runs: Captured[] = [];
    while (runs.length < CAPTURES) runs.push(await timeCapture(browser, 'drawback'));
    const [{ bytes, file = new Uint8Array() }] = runs;
    rows.push(['420 draws', seconds(lowerQuartile(runs.map(({ ms }) => ms))), byteSize(bytes), ...replayed(file)]);
    if (only.includes('spector')) {
      const spector = await timeCapture(browser, 'spector');
      rows.push([`420 draws, ${SPECTOR}`, seconds(spector.ms), byteSize(spector.bytes), '', 'no replay']);
    }
  }
  for (const [name, title] of Object.entries(LARGE_CASES).filter(([each]) => only.includes(each))) {
    console.error(title);
    const { ms, file } = await recordLarge(browser, name);
    rows.push([title, seconds(ms), byteSize(file.length), ...replayed(file)]);
  }
  const method = `Drawback's 420 draws are the lower quartile of ${CAPTURES} first captures; the rest are single runs.`;
  if (rows.length > 0) printTable(['Frame', 'Capture', 'File', 'Verify', 'Matches'], rows, method);
}

try {
  await withBrowser('swiftshader', async (browser) => {
    if (only.includes('idle')) await reportIdle(browser);
    await reportCaptures(browser);
  });
  console.log(`Times are measured, on SwiftShader and ${availableParallelism()} cores of ${cpus()[0].model.trim()}.`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
} finally {
  rmSync(folder, { recursive: true });
}
