import type { Browser } from 'playwright-core';
import { findBrowser } from './find-browser.ts';
import { playwrightChromium } from './playwright.ts';

export interface LaunchOptions {
  /** The default is to show a window, where there is a display to show it on. */
  readonly headless?: boolean;
  readonly browserArgs?: readonly string[];
  readonly onProgress?: (message: string) => void;
}

/** The flags that make Chrome draw with one of the two software GPUs that it can use. */
export const SOFTWARE_GPU_ARGS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  llvmpipe: ['--use-angle=gl-egl', '--ignore-gpu-blocklist'],
} as const;

export function hasWindow({ headless }: LaunchOptions): boolean {
  return !headless && (process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY));
}

export async function launchBrowser({ headless, browserArgs = [], onProgress }: LaunchOptions = {}): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new Error(
      process.env.CHROME_PATH
        ? `No browser found: CHROME_PATH is ${process.env.CHROME_PATH}, which is not a program. Correct it or unset it.`
        : 'No browser found. Install Chrome or Chromium, or set CHROME_PATH to its program.',
    );
  }
  const chromium = playwrightChromium();
  const options = {
    executablePath,
    headless: !hasWindow({ headless }),
    // Without the first, a machine with no GPU has no WebGL. Without the second, headless Chrome ignores the GPU.
    args: ['--enable-unsafe-swiftshader', '--enable-gpu', ...browserArgs],
  };
  try {
    // Chrome's sandbox cannot start as root, nor in most containers.
    const isRoot = process.getuid?.() === 0;
    const sandboxed = !isRoot && (await chromium.launch({ ...options, chromiumSandbox: true }).catch(unlessSandbox));
    if (sandboxed) return sandboxed;
    const where = isRoot ? 'as root' : 'on this system';
    onProgress?.(`warning: Chrome's sandbox cannot start ${where}, so it is off. Record only pages that you trust.`);
    return await chromium.launch(options);
  } catch (error) {
    throw new Error(
      `${executablePath} did not start (${firstLine(error)}). Set CHROME_PATH to a working Chrome or Chromium.`,
      { cause: error },
    );
  }
}

function unlessSandbox(error: unknown): undefined {
  if (!/sandboxing failed|No usable sandbox|namespace/i.test(String(error))) throw error;
  return undefined;
}

/** Playwright's errors start with the name of the call and end with a log. */
export function firstLine(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0].replace(/^\w+\.\w+: /, '');
}
