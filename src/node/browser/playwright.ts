import { createRequire } from 'node:module';
import type { BrowserType } from 'playwright-core';

/** Loaded on first use, since it would add 0.4 s to every command. */
export function playwrightChromium(): BrowserType {
  return createRequire(import.meta.url)('playwright-core').chromium;
}
