// Remakes public/sample.drawback from examples/harbour. Any arguments are passed to Chrome.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { capturePage } from '../src/node/browser/capture-page.ts';
import { SOFTWARE_GPU_ARGS } from '../src/node/browser/launch.ts';
import { writeWhole } from '../src/node/write-whole.ts';

const output = 'public/sample.drawback';
const mostBytes = 4_000_000;
const givenArgs = process.argv.slice(2);

const site = mkdtempSync(join(tmpdir(), 'drawback-sample-'));
try {
  await build({
    configFile: false,
    root: 'examples/harbour',
    base: './',
    logLevel: 'warn',
    // Unminified, so that the recorded stacks can be read.
    build: { outDir: site, emptyOutDir: true, minify: false, chunkSizeWarningLimit: Infinity },
  });
  const file = await capturePage({
    target: join(site, 'index.html'),
    // The first frames upload everything. These two are the steady state.
    when: 'document.body.dataset.framesDrawn >= 3',
    frames: 2,
    headless: true,
    timeoutSeconds: 300,
    // Every Chrome has SwiftShader, so the pictures are the same on every machine.
    browserArgs: givenArgs.length > 0 ? givenArgs : SOFTWARE_GPU_ARGS.swiftshader,
    onProgress: console.error,
  });
  if (file.length >= mostBytes) throw new Error(`The sample has ${file.length} bytes; the limit is ${mostBytes}.`);
  await writeWhole(output, file);
  console.log(`Wrote ${output} (${file.length} bytes)`);
} finally {
  rmSync(site, { recursive: true });
}
