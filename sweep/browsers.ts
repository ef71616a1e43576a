import type { Browser } from 'playwright-core';
import { launchBrowser, SOFTWARE_GPU_ARGS } from '../src/node/browser/launch.ts';
import type { Gpu } from './results.ts';

/** A page reaches only the server of its own files, so a sweep gives the same result with or without a network. */
const OFFLINE_ARGS = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

/** A browser for each GPU, started on first use and kept from page to page. */
export class Browsers {
  private readonly running = new Map<Gpu, Browser>();

  async get(gpu: Gpu): Promise<Browser> {
    const known = this.running.get(gpu);
    if (known?.isConnected()) return known;
    const browser = await launchBrowser({ headless: true, browserArgs: [...SOFTWARE_GPU_ARGS[gpu], ...OFFLINE_ARGS] });
    this.running.set(gpu, browser);
    const renderer = await rendererOf(browser);
    if (renderer.toLowerCase().includes(gpu)) return browser;
    throw new Error(`Chrome was asked for ${gpu} but used ${renderer}. Choose another GPU with --gpus.`);
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.running.values()].map((browser) => browser.close()));
    this.running.clear();
  }
}

async function rendererOf(browser: Browser): Promise<string> {
  const page = await browser.newPage();
  const renderer = await page.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    const info = gl?.getExtension('WEBGL_debug_renderer_info');
    return gl && info ? String(gl.getParameter(info.UNMASKED_RENDERER_WEBGL)) : 'no WebGL 2';
  });
  await page.close();
  return renderer;
}
