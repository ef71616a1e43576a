// Builds the parts named on the command line, or all of them, into dist/.
import { execSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildEnvironmentOptions } from 'vite';

// Top-level `const` is kept because V8 folds it into optimised code, which it cannot do with `var`.
const keepConst = { topLevelVar: false };

function bundle(options: BuildEnvironmentOptions) {
  return build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: { target: 'es2023', minify: false, ...options },
  });
}

function bundleRecorder(name: string, format: 'es' | 'iife') {
  return bundle({
    outDir: 'dist/recorder',
    emptyOutDir: false,
    license: { fileName: 'licenses.md' },
    lib: { entry: `src/recorder/${name}.ts`, formats: [format], name: 'drawback', fileName: () => `${name}.js` },
  });
}

/** Vite lists the licences of what the page bundles, but not of what its workers do. */
async function addWorkerLicences(): Promise<void> {
  const built = await bundle({
    write: false,
    license: { fileName: 'licenses.md' },
    rolldownOptions: { input: ['src/workers/session-worker.ts', 'src/workers/browser-helper.ts'] },
  });
  const files = [built].flat().flatMap((each) => ('output' in each ? each.output : []));
  const list = files.find(({ fileName }) => fileName === 'licenses.md');
  if (list?.type !== 'asset') throw new Error('Vite listed no licences for the workers.');
  const path = 'dist/viewer/licenses.md';
  const ofPage = readFileSync(path, 'utf8');
  const [, ...ofWorkers] = String(list.source).split(/(?=\n## \S+ - \d)/);
  writeFileSync(path, ofPage + ofWorkers.filter((section) => !ofPage.includes(section)).join(''));
}

const parts: Record<string, () => unknown> = {
  viewer: () => build({ logLevel: 'warn' }).then(addWorkerLicences),
  inject: () => bundleRecorder('inject', 'iife'),
  recorder: () => bundleRecorder('index', 'es'),
  node: () =>
    bundle({
      ssr: true,
      outDir: 'dist/node',
      rolldownOptions: {
        input: { cli: 'src/node/cli/main.ts', index: 'src/node/index.ts', 'node-helper': 'src/workers/node-helper.ts' },
        // One flat folder, so that any module finds the helper thread's entry beside itself.
        output: { ...keepConst, entryFileNames: '[name].js', chunkFileNames: 'chunk-[name].js' },
      },
    }),
  types: () => {
    rmSync('dist/types', { recursive: true, force: true });
    execSync('tsc -p tsconfig.types.json', { stdio: 'inherit' });
  },
};

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : Object.keys(parts)) {
  if (!Object.hasOwn(parts, name)) throw new Error(`No part "${name}". Choose from: ${Object.keys(parts).join(', ')}.`);
  await parts[name]();
}
