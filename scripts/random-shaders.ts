// Compares Drawback's compiler and GPU with the browser's, on random shaders. See docs/fidelity.md.
import { Command, InvalidArgumentError, Option } from 'commander';
import { SOFTWARE_GPU_ARGS } from '../src/node/browser/launch.ts';
import { BrowserGpu, CRASHED, type GpuName } from './random-shaders/browser-gpu.ts';
import { check, describe, diagnose, UNOPTIMISED } from './random-shaders/check.ts';
import { randomShader } from './random-shaders/generate.ts';

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const { seed, count, gpu } = new Command('npm run random-shaders --')
  .option('--seed <n>', 'the first seed; each shader has the next', wholeNumber, 1)
  .option('--count <n>', 'how many shaders', wholeNumber, 1000)
  .addOption(
    new Option('--gpu <name>', "the browser's GPU").choices(Object.keys(SOFTWARE_GPU_ARGS)).default('swiftshader'),
  )
  .parse()
  .opts<{ seed: number; count: number; gpu: GpuName }>();

const first = new BrowserGpu(gpu);
const second = new BrowserGpu(gpu === 'swiftshader' ? 'llvmpipe' : 'swiftshader');
const failed = new Set<number>();
/** Seeds on which only the second GPU agrees with ours. */
const disputed = { crashes: [] as number[], differs: [] as number[] };

try {
  for (let current = seed; current < seed + count; current++) {
    const shader = randomShader(current);
    for (const reference of [UNOPTIMISED, first]) {
      const failure = await check(shader, reference);
      if (!failure) continue;
      // Browsers have bugs too. A shader has one right result, so agreeing with the other GPU is no accident.
      if (reference === first && !(await check(shader, second))) {
        disputed[failure.message === CRASHED ? 'crashes' : 'differs'].push(current);
        continue;
      }
      failed.add(current);
      console.log(`Seed ${current}. ${describe(await diagnose(shader, failure, reference), reference)}`);
    }
    if ((current - seed + 1) % 100 === 0) console.error(`${current - seed + 1} of ${count}, ${failed.size} failed`);
  }
} finally {
  await Promise.all([first.close(), second.close()]);
}

console.log(`${count} shaders from seed ${seed}: ${failed.size} failed.`);
for (const [how, seeds] of Object.entries(disputed)) {
  if (seeds.length > 0)
    console.log(`${gpu} ${how} on ${seeds.length}, where ${second.name} agrees: ${seeds.join(' ')}`);
}
process.exitCode = failed.size > 0 ? 1 : 0;
