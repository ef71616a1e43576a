import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import type { Verification } from '../src/analysis/verify.ts';
import { packagePath } from '../src/node/paths.ts';
import { RUNS, typicalMs, WARM_UPS } from './method.ts';
import { withBrowser } from './peers.ts';

/** The built command line, in a new process each time, as a user runs it. */
function drawback<T>(...args: string[]): T {
  const { stdout, stderr } = spawnSync(process.execPath, [packagePath('dist/node/cli.js'), ...args, '--json'], {
    encoding: 'utf8',
  });
  if (!stdout) throw new Error(`drawback ${args.join(' ')} failed: ${stderr}`);
  return JSON.parse(stdout);
}

export function timeInNode(capture: string): number {
  const repeat = String(WARM_UPS + RUNS - 1);
  const { firstMs, ms } = drawback<{ firstMs: number; ms: number[] }>('replay', capture, '--repeat', repeat);
  return typicalMs([firstMs, ...ms]);
}

export function verifyInNode(capture: string): Verification {
  return drawback('verify', capture);
}

export interface WorkerTimer {
  /** `name` is that of a capture in the folder. */
  time(name: string): Promise<number>;
  close(): Promise<void>;
}

/** Builds a page into `folder` with the viewer's own settings, and serves the folder. */
export async function startWorkerTimer(folder: string): Promise<WorkerTimer> {
  const config = {
    configFile: packagePath('vite.config.ts'),
    root: fileURLToPath(new URL('in-browser', import.meta.url)),
    logLevel: 'warn',
    build: { outDir: folder, emptyOutDir: false },
    preview: { host: '127.0.0.1', port: 0 },
  } as const;
  await build(config);
  const server = await preview(config);
  return {
    time: (name) =>
      withBrowser('swiftshader', async (browser) => {
        const page = await browser.newPage();
        await page.goto(server.resolvedUrls?.local[0] ?? '');
        return typicalMs(await page.evaluate(`timeReplay(${JSON.stringify(name)}, ${WARM_UPS + RUNS})`));
      }),
    close: () => server.close(),
  };
}
