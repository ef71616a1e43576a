import { GL } from '../../container/gl-enums.ts';

/** A method's name and its arguments. */
export type GlCall = readonly [string, ...unknown[]];
export type Method = (this: unknown, ...args: unknown[]) => unknown;

/** One of the app's WebGL contexts. */
export class TrackedContext {
  /**
   * The browser's own methods, which neither the recorder nor the app has wrapped. Those of enabled extensions are here
   * too, also under their WebGL 2 names. Constants and properties are not.
   */
  readonly gl = {} as WebGL2RenderingContext;
  readonly app: WebGLRenderingContext | WebGL2RenderingContext;
  readonly isWebGl2: boolean;
  /** By their names in lower case, as `getExtension` ignores case. */
  readonly extensions = new Map<string, string>();
  readonly extensionObjects = new Set<object>();
  /** The values that `pixelStorei` has set. Asking for them would wait for the GPU process. */
  readonly pixelStore = new Map<unknown, unknown>();
  readonly acceptedDefinitions = new Set<string>();
  /** How many draws the page had made before this context. */
  readonly earlierDraws: number;
  /** Errors that the recorder took from the browser and that the app's `getError` is still owed. */
  readonly owedErrors: number[] = [];
  /** Blending by draw buffer, where it was set by index. WebGL has no query for it. */
  readonly blendByBuffer = new Map<number, boolean>();
  readonly textures = new Set<WeakRef<WebGLTexture>>();
  /** Counts whatever blanks the canvas at once, such as setting its size. */
  canvasResets = 0;

  constructor(app: WebGLRenderingContext | WebGL2RenderingContext, isWebGl2: boolean, earlierDraws: number) {
    this.app = app;
    this.isWebGl2 = isWebGl2;
    this.earlierDraws = earlierDraws;
  }

  hasExtension(name: string): boolean {
    return this.extensions.has(name.toLowerCase());
  }

  has(method: string): boolean {
    return method in this.gl;
  }

  run([name, ...args]: GlCall): unknown {
    return (this.gl as unknown as Record<string, Method>)[name](...args);
  }

  /** The first error that the app's calls have raised since last asked, or 0. The app still gets all of them. */
  takeAppErrors(): number {
    const errors = this.drainErrors();
    for (const error of errors) this.owe(error);
    return errors[0] ?? 0;
  }

  /** Whether the recorder's own calls have failed since last asked. The app never learns of that. */
  takeOwnErrors(): boolean {
    const errors = this.drainErrors();
    if (errors.includes(GL.CONTEXT_LOST_WEBGL)) this.owe(GL.CONTEXT_LOST_WEBGL);
    return errors.length > 0;
  }

  /** A restored context starts afresh. */
  forgetLostState(): void {
    for (const name of Object.keys(this.gl)) if (!(name in this.app)) Reflect.deleteProperty(this.gl, name);
    this.extensions.clear();
    this.extensionObjects.clear();
    this.pixelStore.clear();
    this.acceptedDefinitions.clear();
    this.blendByBuffer.clear();
    this.textures.clear();
  }

  private drainErrors(): number[] {
    const errors: number[] = [];
    for (let error = this.gl.getError(); error !== 0; error = this.gl.getError()) errors.push(error);
    return errors;
  }

  private owe(error: number): void {
    if (!this.owedErrors.includes(error)) this.owedErrors.push(error);
  }
}
