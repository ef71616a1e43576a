import { isImage, type Call, type Image } from '../container/calls.ts';
import { GL } from '../container/gl-enums.ts';
import type { ContextInfo } from '../container/manifest.ts';
import { encodeCall, type Encoded } from './arguments.ts';
import { describeContext } from './capabilities.ts';
import type { GlCall, TrackedContext } from './idle/context.ts';
import type { AppCall } from './idle/listener.ts';
import { boundTo, origins } from './idle/objects.ts';
import { activity } from './idle/track.ts';
import { isImageSource, parseTextureUpload, urlOfSource } from './idle/uploads.ts';
import { readCanvasAspect } from './readback/blit.ts';
import { readCanvas } from './readback/read-pixels.ts';
import { Rejections } from './rejections.ts';
import { linkedProgramCall } from './snapshot/programs.ts';
import { isWebGlObject, Snapshot, type Shared } from './snapshot/snapshot.ts';
import { TouchFinder, type Touches } from './snapshot/touches.ts';

const CANVAS_ASPECTS = [
  ['depth', GL.DEPTH_BUFFER_BIT],
  ['stencil', GL.STENCIL_BUFFER_BIT],
] as const;

/** One context's part in a capture. */
export class ContextRecording {
  readonly info: ContextInfo;
  readonly snapshot: Snapshot;
  /** The canvas has been drawn to since it was last presented. */
  hasPicture = false;
  hasDrawn = false;

  private readonly context: TrackedContext;
  private readonly index: number;
  private readonly stream: Call[];
  private readonly warnings: Set<string>;
  private readonly touchFinder: TouchFinder;
  private readonly rejections: Rejections;
  private readonly mayHaveDrawnBefore: boolean;
  private openMarkers = 0;
  /** Buffer bits: depth and stencil from before the capture that have been neither saved nor overwritten. */
  private unsavedAspects = 0;
  private canvas: { size: string; resets: number; state: 'untouched' | 'inUse' | 'presented' };

  constructor(context: TrackedContext, index: number, stream: Call[], shared: Shared) {
    this.context = context;
    this.index = index;
    this.stream = stream;
    this.warnings = shared.warnings;
    // From here on, any error belongs to the call just made.
    context.takeAppErrors();
    this.info = describeContext(context);
    this.snapshot = new Snapshot(context, index, shared);
    context.takeOwnErrors();
    this.mayHaveDrawnBefore = activity.draws > context.earlierDraws;
    this.touchFinder = new TouchFinder(context);
    this.rejections = new Rejections(context);
    this.canvas = { size: this.canvasSize().join(), resets: context.canvasResets, state: 'untouched' };
  }

  /** Saves whatever the call is about to change or use. */
  before({ signature, args }: AppCall): Touches | undefined {
    for (const argument of args) if (isWebGlObject(argument)) this.snapshot.idOf(argument);
    const touches = this.touchFinder.find(signature, args);
    for (const part of touches?.needs ?? []) this.snapshot.save(part);
    if (touches?.canvas) {
      this.catchUpWithCanvas();
      this.saveCanvasAspects(touches.canvasNeeds);
    }
    return touches;
  }

  after(call: AppCall, result: unknown, touches: Touches | undefined): void {
    const { context, snapshot } = this;
    const { signature, args } = call;
    let encoded: Encoded | undefined;
    const encode = (rejected: boolean) =>
      (encoded ??= encodeCall({ context, signature, args, result, rejected, idOf: (object) => snapshot.idOf(object) }));

    const error = this.rejections.errorOf(signature, result, () => encode(false).args);
    if (error === 0) {
      call.track?.(context, args, result);
      if (signature.category !== 'get' && origins.has(result as object)) snapshot.adopt(result as object);
      for (const part of touches?.frees ?? []) snapshot.save(part);
      for (const part of touches?.overwrites ?? []) snapshot.forget(part);
      this.unsavedAspects &= ~(touches?.canvasOverwrites ?? 0);
    }
    if (touches?.canvas === 'writes') this.hasPicture = true;
    const { args: values, result: answer = null } = encode(error !== 0);
    this.stream.push({ name: signature.name, args: values, result: answer, context: this.index, setup: false, error });
    if (error === 0) this.addNotes(call, values);
  }

  /** Adds a call that is not WebGL's. */
  add(call: GlCall): void {
    const args = this.snapshot.encode(call);
    this.stream.push({ name: call[0], args, result: null, context: this.index, setup: false, error: 0 });
  }

  pushMarker(name: string): void {
    this.openMarkers++;
    this.add(['pushMarker', name]);
  }

  /** A marker that was opened before the frame began is not there to close. */
  popMarker(): void {
    if (this.openMarkers === 0) return;
    this.openMarkers--;
    this.add(['popMarker']);
  }

  present(): void {
    if (!this.hasPicture) return;
    this.catchUpWithCanvas();
    this.add(['present', readCanvas(this.context)]);
    this.hasPicture = false;
  }

  endFrame(): void {
    while (this.openMarkers > 0) this.popMarker();
    this.present();
    if (this.canvas.state === 'inUse') this.canvas.state = 'presented';
  }

  private addNotes({ signature: { core }, args }: AppCall, values: Call['args']): void {
    const link = core === 'linkProgram' && linkedProgramCall(this.context, args[0] as WebGLProgram);
    if (link) this.add(link);
    if (!/^tex(Sub)?Image/.test(core)) return;
    const { target, pixels } = parseTextureUpload(core, args);
    const url = urlOfSource(pixels);
    if (url) this.add(['textureSource', boundTo(this.context, target), url]);
    if (isImageSource(pixels) && !isImage(values.at(-1))) {
      this.warnings.add(`The browser could not give back an uploaded image${url ? `, ${url}` : ''}.`);
    }
  }

  private saveCanvasAspects(needed: number): void {
    for (const [aspect, bit] of CANVAS_ASPECTS) {
      if (!(this.unsavedAspects & needed & bit) || !this.info.attributes[aspect]) continue;
      const image = readCanvasAspect(this.context, aspect);
      if (image) this.snapshot.add(['canvasDepthStencilContent', image]);
      else this.warnings.add(`The browser could not give back the ${aspect} that the canvas held before the capture.`);
    }
    this.unsavedAspects &= ~needed;
  }

  private canvasSize(): number[] {
    return [this.context.app.drawingBufferWidth, this.context.app.drawingBufferHeight];
  }

  /** The browser resizes and blanks the canvas with no GL call. Blanking shows only in its pixels. */
  private catchUpWithCanvas(): void {
    const before = this.canvas;
    const size = this.canvasSize();
    this.canvas = { size: size.join(), resets: this.context.canvasResets, state: 'inUse' };
    const wasReset = this.canvas.resets !== before.resets;
    if (wasReset || this.canvas.size !== before.size) this.unsavedAspects = 0;
    if (this.canvas.size !== before.size) return this.add(['resizeCanvas', ...size]);
    const isKept =
      before.state === 'inUse' || (before.state === 'presented' && this.info.attributes.preserveDrawingBuffer);
    if (isKept && !wasReset) return;

    const image = readCanvas(this.context);
    const isBlank = !image || isBlankCanvas(image, this.info.attributes.alpha);
    if (before.state === 'untouched') {
      if (!isBlank) this.snapshot.add(['canvasContent', image]);
      const isPreserved = this.info.attributes.preserveDrawingBuffer && this.mayHaveDrawnBefore && !wasReset;
      if (isPreserved || !isBlank) this.unsavedAspects = GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT;
    } else if (isBlank) {
      this.add(['resetCanvas']);
      this.unsavedAspects = 0;
    }
  }
}

function isBlankCanvas(image: Image, hasAlpha: boolean): boolean {
  const bytes = image.bytes.read();
  const values = image.type === GL.FLOAT ? new Float32Array(bytes.buffer) : bytes;
  for (let i = 0; i < values.length; i++) if (values[i] !== 0 && (hasAlpha || i % 4 !== 3)) return false;
  return true;
}
