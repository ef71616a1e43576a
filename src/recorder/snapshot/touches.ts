import { GL } from '../../container/gl-enums.ts';
import type { Signature } from '../../container/signatures.ts';
import type { TrackedContext } from '../idle/context.ts';
import { boundTo, isLayered, levelOf, textures } from '../idle/objects.ts';
import { parseTextureUpload, toInt } from '../idle/uploads.ts';
import type { Holder } from '../readback/read-pixels.ts';
import { describeRenderbuffer } from '../readback/renderbuffers.ts';
import { isDirectlyReadable } from '../readback/textures.ts';
import { attachmentsOf, type Attachment } from './attachments.ts';
import { feedbackBuffers } from './feedback.ts';
import { programInputs, type ProgramInputs } from './programs.ts';
import { attributeIndices, hasDrawBuffers } from './state.ts';

/** A buffer, a renderbuffer, or a texture: all of it, or one level of one face. */
export interface Part {
  readonly object: object;
  readonly target?: number;
  readonly level?: number;
  /** How the call reaches it, which is the only way to an object that has been deleted. */
  readonly holder?: Holder;
  readonly attribute?: number;
  /** Bytes of a buffer that the frames have written already. They are stored as zeros, for the replay to make. */
  readonly written?: readonly [start: number, end: number];
}

export interface Touches {
  /** What the call reads, or writes only in part. */
  readonly needs: Part[];
  /** What cannot be read until the call has run. */
  readonly frees: Part[];
  /** What it replaces whole. */
  readonly overwrites: Part[];
  canvas?: 'reads' | 'writes';
  /** The same for the canvas, as buffer bits. */
  canvasNeeds: number;
  canvasOverwrites: number;
}

type Attached = Attachment & Part;

/** Finds out, just before a call, whose contents it involves. It asks again only for what may have changed. */
export class TouchFinder {
  private readonly context: TrackedContext;
  private readonly attributes: number[];
  private readonly attachments = new Map<WebGLFramebuffer, Attached[]>();
  private readonly inputs = new Map<WebGLProgram, ProgramInputs>();
  private readonly integerUniforms = new Map<unknown, string>();

  constructor(context: TrackedContext) {
    this.context = context;
    this.attributes = attributeIndices(context);
  }

  find({ core, category }: Signature, args: readonly unknown[]): Touches | undefined {
    if (category === 'get') return undefined;
    const isFeedbackEdge = core === 'beginTransformFeedback' || core === 'endTransformFeedback';
    if (!isFeedbackEdge && (category === 'state' || category === 'uniform')) return this.forgetWhatChanges(core, args);
    const touches: Touches = { needs: [], frees: [], overwrites: [], canvasNeeds: 0, canvasOverwrites: 0 };
    if (category === 'draw') this.draw(touches, core.includes('Elements'));
    else if (category === 'clear') this.clear(touches, core, args);
    else this.transfer(touches, core, args);
    return touches;
  }

  private forgetWhatChanges(name: string, args: readonly unknown[]): undefined {
    if (name.startsWith('framebuffer')) this.attachments.clear();
    if (name === 'uniformBlockBinding') this.inputs.delete(args[0] as WebGLProgram);
    if (name !== 'uniform1i' && name !== 'uniform1iv') return;
    // It may be a sampler. Many apps set those to the same unit before every draw.
    const value = name === 'uniform1i' ? String(args[1]) : undefined;
    if (value === undefined || this.integerUniforms.get(args[0]) !== value) {
      this.inputs.delete(this.context.gl.getParameter(GL.CURRENT_PROGRAM));
    }
    this.integerUniforms.set(args[0], value ?? '');
  }

  private bound(target: unknown, level?: unknown): Part[] {
    const object = boundTo(this.context, toInt(target));
    if (!object) return [];
    return [level === undefined ? { object } : { object, target: toInt(target), level: toInt(level) }];
  }

  /** The attachments that an operation uses, or none if it uses the canvas. */
  private attached(touches: Touches, use: 'reads' | 'writes'): Attached[] {
    const binding = use === 'reads' && this.context.isWebGl2 ? GL.READ_FRAMEBUFFER : GL.FRAMEBUFFER;
    const framebuffer = boundTo(this.context, binding);
    if (!framebuffer) {
      touches.canvas = use;
      return [];
    }
    const attachments =
      this.attachments.get(framebuffer) ??
      attachmentsOf(this.context, binding).map((each) => ({ ...each, holder: { framebuffer, point: each.point } }));
    this.attachments.set(framebuffer, attachments);
    return attachments;
  }

  private draw(touches: Touches, isIndexed: boolean): void {
    const { context } = this;
    const { gl } = context;
    for (const attribute of this.attributes) {
      const object = gl.getVertexAttrib(attribute, GL.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
      if (object && gl.getVertexAttrib(attribute, GL.VERTEX_ATTRIB_ARRAY_ENABLED))
        touches.needs.push({ object, attribute });
    }
    const objects = isIndexed ? [boundTo(context, GL.ELEMENT_ARRAY_BUFFER)] : [];

    const program = gl.getParameter(GL.CURRENT_PROGRAM);
    if (program) {
      const inputs = this.inputs.get(program) ?? programInputs(context, program);
      this.inputs.set(program, inputs);
      const active = gl.getParameter(GL.ACTIVE_TEXTURE);
      for (const { unit, target } of inputs.textures) {
        gl.activeTexture(GL.TEXTURE0 + unit);
        objects.push(boundTo(context, target));
      }
      gl.activeTexture(active);
      for (const index of inputs.blockBindings) objects.push(gl.getIndexedParameter(GL.UNIFORM_BUFFER_BINDING, index));
    }
    for (const object of objects) if (object) touches.needs.push({ object });
    const used =
      GL.COLOR_BUFFER_BIT |
      (gl.isEnabled(GL.DEPTH_TEST) ? GL.DEPTH_BUFFER_BIT : 0) |
      (gl.isEnabled(GL.STENCIL_TEST) ? GL.STENCIL_BUFFER_BIT : 0);
    touches.needs.push(...this.attached(touches, 'writes').filter(({ point }) => bitsAt(point) & used));
    if (touches.canvas) touches.canvasNeeds = used;
  }

  private clear(touches: Touches, name: string, args: readonly unknown[]): void {
    if (name.startsWith('invalidate')) return;
    const { gl } = this.context;
    const mask = name === 'clear' ? toInt(args[0]) : (CLEARED_BY_BUFFER.get(toInt(args[0])) ?? 0);
    const only = name === 'clear' ? undefined : toInt(args[1]);
    const attachments = this.attached(touches, 'writes');
    const isClipped = () =>
      gl.isEnabled(GL.SCISSOR_TEST) || (this.context.isWebGl2 && gl.isEnabled(GL.RASTERIZER_DISCARD));
    const open = isClipped() ? 0 : this.unmaskedBits();
    if (touches.canvas) Object.assign(touches, { canvasNeeds: mask & ~open, canvasOverwrites: mask & open });
    this.write(touches, attachments, mask, mask & open, only);
  }

  private unmaskedBits(): number {
    const { gl } = this.context;
    const hasWholeColor = !this.context.has('colorMaskiOES') && gl.getParameter(GL.COLOR_WRITEMASK).every(Boolean);
    return (
      (hasWholeColor ? GL.COLOR_BUFFER_BIT : 0) |
      (gl.getParameter(GL.DEPTH_WRITEMASK) ? GL.DEPTH_BUFFER_BIT : 0) |
      ((gl.getParameter(GL.STENCIL_WRITEMASK) & 0xff) === 0xff ? GL.STENCIL_BUFFER_BIT : 0)
    );
  }

  /** `written` and `replaced` are buffer bits. `only` limits colour to one draw buffer. */
  private write(touches: Touches, attachments: Attachment[], written: number, replaced: number, only?: number): void {
    for (const attachment of attachments) {
      const bits = bitsAt(attachment.point);
      if (!(bits & written) || (bits === GL.COLOR_BUFFER_BIT && !this.isDrawnTo(attachment.point, only))) continue;
      // Depth and stencil in one image are replaced only together.
      const shared = attachments.filter(({ object }) => object === attachment.object);
      const isWhole = !isLayered(attachment.target) && shared.every(({ point }) => !(bitsAt(point) & ~replaced));
      (isWhole ? touches.overwrites : touches.needs).push(attachment);
    }
  }

  private isDrawnTo(point: number, only: number | undefined): boolean {
    const index = point - GL.COLOR_ATTACHMENT0;
    if (only !== undefined && index !== only) return false;
    return !hasDrawBuffers(this.context) || this.context.gl.getParameter(GL.DRAW_BUFFER0 + index) === point;
  }

  private blit(touches: Touches, args: readonly number[]): void {
    const mask = args[8];
    const sources = this.attached(touches, 'reads').filter(({ point }) => bitsAt(point) & mask);
    touches.needs.push(...sources);
    const destinations = this.attached(touches, 'writes');
    if (touches.canvas) touches.canvasNeeds = mask;
    const spans = (attachment: Attachment, rect: readonly number[]) => {
      const { object, target, level } = attachment;
      const size =
        target === GL.RENDERBUFFER ? describeRenderbuffer(this.context, object) : levelOf(object, target, level);
      return rect.join() === [0, 0, size?.width, size?.height].join();
    };
    const isWhole =
      !this.context.gl.isEnabled(GL.SCISSOR_TEST) &&
      sources.length > 0 &&
      spans(sources[0], args.slice(0, 4)) &&
      destinations.every((attachment) => spans(attachment, args.slice(4, 8)));
    const copied = sources.reduce((bits, { point }) => bits | bitsAt(point), 0);
    this.write(touches, destinations, mask, isWhole ? copied : 0);
  }

  private readColor(touches: Touches): void {
    const { gl, isWebGl2 } = this.context;
    const source = isWebGl2 ? gl.getParameter(GL.READ_BUFFER) : GL.COLOR_ATTACHMENT0;
    touches.needs.push(...this.attached(touches, 'reads').filter(({ point }) => point === source));
  }

  private transfer(touches: Touches, name: string, args: readonly unknown[]): void {
    const { needs, overwrites } = touches;
    const [target, level] = args;
    if (/^(tex|compressedTex)(Sub)?Image/.test(name)) needs.push(...this.bound(GL.PIXEL_UNPACK_BUFFER));
    if (name.startsWith('copyTex') || name === 'readPixels') this.readColor(touches);
    switch (name) {
      case 'bufferData':
      case 'renderbufferStorage':
      case 'renderbufferStorageMultisample':
      case 'texStorage2D':
      case 'texStorage3D':
        overwrites.push(...this.bound(target));
        break;
      case 'bufferSubData':
      case 'getBufferSubData':
        needs.push(...this.bound(target));
        break;
      case 'copyBufferSubData':
        needs.push(...this.bound(args[0]), ...this.bound(args[1]));
        break;
      case 'texImage2D':
      case 'texImage3D':
      case 'compressedTexImage2D':
      case 'compressedTexImage3D':
      case 'copyTexImage2D':
        overwrites.push(...this.bound(target, level));
        break;
      case 'texSubImage2D':
      case 'texSubImage3D':
        for (const part of this.bound(target, level)) {
          const [width, height, depth = 1] = parseTextureUpload(name, args).size;
          const whole = levelOf(part.object, toInt(target), toInt(level));
          (whole?.width === width && whole.height === height && whole.depth === depth ? overwrites : needs).push(part);
        }
        break;
      case 'copyTexSubImage2D':
      case 'copyTexSubImage3D':
        needs.push(...this.bound(target, level));
        break;
      case 'generateMipmap':
        for (const { object } of this.bound(target)) {
          const { levels = [], baseLevel = 0, maxLevel = 0 } = textures.get(object) ?? {};
          for (const each of levels) {
            if (each.level === baseLevel) needs.push({ ...each, object });
            else if (each.level > baseLevel && each.level <= maxLevel) overwrites.push({ ...each, object });
          }
        }
        break;
      case 'readPixels':
        needs.push(...this.bound(GL.PIXEL_PACK_BUFFER));
        break;
      case 'blitFramebuffer':
        this.blit(touches, args.map(toInt));
        break;
      case 'beginQuery':
        if (target === GL.ANY_SAMPLES_PASSED || target === GL.ANY_SAMPLES_PASSED_CONSERVATIVE)
          this.beforeQuery(touches);
        break;
      case 'beginTransformFeedback':
        needs.push(...feedbackBuffers(this.context));
        break;
      case 'endTransformFeedback':
        touches.frees.push(...feedbackBuffers(this.context));
        break;
      case 'linkProgram':
        this.inputs.delete(args[0] as WebGLProgram);
        break;
      case 'deleteTexture':
      case 'deleteRenderbuffer':
        this.attachments.clear();
        break;
    }
  }

  /** Reading some formats takes a draw, which the query would count. So they are read now, in case they are needed. */
  private beforeQuery(touches: Touches): void {
    const { context } = this;
    for (const reference of context.textures) {
      const object = reference.deref();
      const levels = (object && textures.get(object)?.levels) ?? [];
      if (object && levels.some((level) => !isDirectlyReadable(context, level))) touches.needs.push({ object });
    }
    if (boundTo(context, GL.FRAMEBUFFER)) touches.needs.push(...this.attached(touches, 'writes'));
  }
}

const CLEARED_BY_BUFFER = new Map<number, number>([
  [GL.COLOR, GL.COLOR_BUFFER_BIT],
  [GL.DEPTH, GL.DEPTH_BUFFER_BIT],
  [GL.STENCIL, GL.STENCIL_BUFFER_BIT],
  [GL.DEPTH_STENCIL, GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT],
]);

function bitsAt(point: number): number {
  if (point === GL.DEPTH_STENCIL_ATTACHMENT) return GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT;
  if (point === GL.DEPTH_ATTACHMENT) return GL.DEPTH_BUFFER_BIT;
  return point === GL.STENCIL_ATTACHMENT ? GL.STENCIL_BUFFER_BIT : GL.COLOR_BUFFER_BIT;
}
