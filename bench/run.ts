// Times whole frames of three.js examples on SwiftShader, on llvmpipe and as Drawback replays them.
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Option, program } from 'commander';
import { comparePixels, countAtLeast, DIFFERENT } from '../src/analysis/compare-pixels.ts';
import { recordPeer, timePeer, withBrowser, type Peer } from './peers.ts';
import { startWorkerTimer, timeInNode, verifyInNode } from './replays.ts';
import { markdownReport, matches, type SceneResult } from './report.ts';

const TEN_SCENES = [
  'animation_keyframes',
  'animation_skinning_blending',
  'instancing_dynamic',
  'interactive_cubes',
  'lights_physical',
  'marchingcubes',
  'materials_normalmap',
  'postprocessing_ssao',
  'shaders_ocean',
  'shadowmap',
];

program
  .name('npm run bench --')
  .argument('<three>', 'a copy of three.js, with its build and examples folders')
  .option('--scenes <names...>', 'each NAME is examples/webgl_NAME.html', TEN_SCENES)
  .addOption(
    new Option('--record-on <peer>', 'the GPU to record on')
      .choices(['swiftshader', 'llvmpipe'])
      .default('swiftshader'),
  )
  .option('--keep <folder>', 'save the captures there')
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();

const { scenes, recordOn, keep } = program.opts<{ scenes: string[]; recordOn: Peer; keep?: string }>();
const pageOf = (scene: string) => join(program.args[0], 'examples', `webgl_${scene}.html`);
for (const page of scenes.map(pageOf)) if (!existsSync(page)) program.error(`There is no ${page}.`);

const folder = mkdtempSync(join(tmpdir(), 'drawback-bench-'));
const workerTimer = await startWorkerTimer(folder);

async function measure(scene: string): Promise<SceneResult> {
  const name = `${scene}.drawback`;
  const capture = join(folder, name);
  const runPeer = (peer: Peer) =>
    withBrowser(peer, async (browser) => {
      if (peer === recordOn) writeFileSync(capture, await recordPeer(browser, pageOf(scene)));
      return timePeer(browser, peer, pageOf(scene));
    });
  const swiftshader = await runPeer('swiftshader');
  const llvmpipe = await runPeer('llvmpipe');
  if (keep) {
    mkdirSync(keep, { recursive: true });
    copyFileSync(capture, join(keep, name));
  }
  const verdicts = comparePixels(swiftshader.picture, llvmpipe.picture);
  const { checks, problems } = verifyInNode(capture);
  return {
    scene,
    ms: {
      swiftshader: swiftshader.ms,
      llvmpipe: llvmpipe.ms,
      node: timeInNode(capture),
      chromium: await workerTimer.time(name),
    },
    replayDiffers: checks.find(({ kind }) => kind === 'picture')?.differingPercent ?? 100,
    peersDiffer: (100 * countAtLeast(verdicts, DIFFERENT)) / verdicts.length,
    problems: problems.map(({ message }) => message),
  };
}

const results: SceneResult[] = [];
try {
  for (const scene of scenes) {
    console.error(`${scene} (${results.length + 1} of ${scenes.length})`);
    results.push(await measure(scene));
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
} finally {
  await workerTimer.close();
  rmSync(folder, { recursive: true });
}
if (results.length > 0) console.log(markdownReport(results, recordOn));
if (!results.every(matches)) process.exitCode ??= 1;
