import { availableParallelism, cpus } from 'node:os';
import { DEFAULT_TOLERANCE_PERCENT } from '../src/analysis/verify.ts';
import { percent } from '../src/node/cli/format.ts';
import { RUNS, WARM_UPS } from './method.ts';

export interface SceneResult {
  readonly scene: string;
  readonly ms: Readonly<Record<'swiftshader' | 'llvmpipe' | 'node' | 'chromium', number>>;
  /** Percent of pixels that differ by over 8/255. */
  readonly replayDiffers: number;
  readonly peersDiffer: number;
  /** What the replay said it could not do. */
  readonly problems: readonly string[];
}

export function matches({ replayDiffers, peersDiffer, problems }: SceneResult): boolean {
  return problems.length === 0 && replayDiffers <= Math.max(DEFAULT_TOLERANCE_PERCENT, peersDiffer);
}

const RATIOS = [
  ['Node vs SwiftShader', 'node', 'swiftshader'],
  ['Node vs llvmpipe', 'node', 'llvmpipe'],
  ['Chromium vs SwiftShader', 'chromium', 'swiftshader'],
  ['Chromium vs llvmpipe', 'chromium', 'llvmpipe'],
] as const;

function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function markdownReport(results: readonly SceneResult[], recordedOn: string): string {
  const ratios = (some: readonly SceneResult[]) =>
    RATIOS.map(([, ours, peer]) => `${geometricMean(some.map(({ ms }) => ms[peer] / ms[ours])).toFixed(2)}×`);
  const headings = [
    'Scene',
    'SwiftShader ms',
    'llvmpipe ms',
    'Node ms',
    'Chromium ms',
    ...RATIOS.map(([heading]) => heading),
    'Replay differs',
    'Peers differ',
    'Matches',
  ];
  const rows = [
    headings,
    headings.map((_, column) => (column === 0 ? '---' : '--:')),
    ...results.map((result) => [
      result.scene,
      ...(['swiftshader', 'llvmpipe', 'node', 'chromium'] as const).map((name) => result.ms[name].toFixed(0)),
      ...ratios([result]),
      percent(result.replayDiffers),
      percent(result.peersDiffer),
      matches(result) ? 'yes' : '**no**',
    ]),
    ['Geometric mean', '', '', '', '', ...ratios(results), '', '', ''],
  ];
  return [
    ...rows.map((cells) => `| ${cells.join(' | ')} |`),
    '',
    `Times are measured: the median of ${RUNS} whole frames after ${WARM_UPS} to warm up, on ` +
      `${availableParallelism()} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}. ` +
      "Node and Chromium are Drawback's replay; a ratio over 1 means that it is the faster.",
    `Differences are counted: pixels that differ by over 8/255, from the picture recorded on ${recordedOn} ` +
      'and between the two peers.',
    ...results.flatMap(({ scene, problems }) => problems.map((problem) => `- ${scene}: ${problem}`)),
  ].join('\n');
}
