import type { Browser, JSHandle } from 'playwright-core';
import { launchBrowser, SOFTWARE_GPU_ARGS } from '../../src/node/browser/launch.ts';
import type { Outcome, Reference } from './check.ts';
import { GIVEN, SIDE, STEPS, type Source } from './source.ts';

export type GpuName = keyof typeof SOFTWARE_GPU_ARGS;

function makeContext(side: number): WebGL2RenderingContext {
  const gl = new OffscreenCanvas(side, side).getContext('webgl2')!;
  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32UI, side, side);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
  return gl;
}

function draw(gl: WebGL2RenderingContext, job: Source & { given: number[]; steps: number[] }): Outcome {
  const program = gl.createProgram();
  let log = '';
  for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, type === gl.VERTEX_SHADER ? job.vertex : job.fragment);
    gl.compileShader(shader);
    log += gl.getShaderInfoLog(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  try {
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return log + gl.getProgramInfoLog(program);
    const side = gl.drawingBufferWidth;
    const words = new Uint32Array(4 * side * side);
    gl.useProgram(program);
    gl.uniform4fv(gl.getUniformLocation(program, 'given'), job.given);
    gl.uniform4iv(gl.getUniformLocation(program, 'steps'), job.steps);
    gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.drawArrays(job.points ? gl.POINTS : gl.TRIANGLES, 0, job.points ? side * side : 3);
    gl.readPixels(0, 0, side, side, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
    return [...words];
  } finally {
    gl.deleteProgram(program);
  }
}

/** The page hears of a crash some time after the call that caused it. */
async function hasCrashed(gl: WebGL2RenderingContext): Promise<boolean> {
  await new Promise((resolve) => setTimeout(resolve, 100));
  return gl.isContextLost();
}

export const CRASHED = "the browser's GPU process crashed";

/** One of the browser's software GPUs. It starts on first use, and again after a crash. */
export class BrowserGpu implements Reference {
  readonly wrapping = 'defined';
  private running: { browser: Browser; gl: JSHandle<WebGL2RenderingContext> } | undefined;

  constructor(readonly name: GpuName) {}

  async draw(source: Source): Promise<Outcome> {
    const { gl } = (this.running ??= await this.start());
    const outcome = await gl.evaluate(draw, { ...source, given: GIVEN, steps: STEPS });
    const isBlank = typeof outcome === 'string' ? !outcome.includes('ERROR') : outcome.every((word) => word === 0);
    if (!isBlank || !(await gl.evaluate(hasCrashed))) return outcome;
    await this.close();
    return CRASHED;
  }

  async close(): Promise<void> {
    await this.running?.browser.close();
    this.running = undefined;
  }

  private async start() {
    const browser = await launchBrowser({ headless: true, browserArgs: SOFTWARE_GPU_ARGS[this.name] });
    const page = await browser.newPage();
    return { browser, gl: await page.evaluateHandle(makeContext, SIDE) };
  }
}
