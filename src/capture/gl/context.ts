import type { Call } from '../../container/calls.ts';
import { GL, enumName } from '../../container/gl-enums.ts';
import { CommandLogBuilder, type StateKey } from '../../frame/commands.ts';
import type { Capabilities } from '../../frame/frame.ts';
import type { Operation } from '../../frame/operations.ts';
import type { BufferView, Content } from '../../frame/resources.ts';
import type { AttributeConstant, State } from '../../frame/state.ts';
import type { TextureKind } from '../../shader/program.ts';
import type { CaptureBuilder } from './capture-builder.ts';
import { capabilitiesOf, type GlDevice } from './device.ts';
import { GlFeedback } from './feedback.ts';
import { GlFramebuffer, GlRenderbuffer, GlVertexArray, type GlBuffer, type ObjectId } from './objects.ts';
import { defaultPipeline, resolveRaster } from './pipeline.ts';
import type { GlProgram } from './program.ts';
import { shared } from './sharing.ts';
import { targetsOf } from './targets.ts';
import type { GlSampler, GlTexture } from './texture.ts';
import { DEFAULT_UNPACK } from './unpack.ts';

/** By the name of a call. Each takes that call's arguments, in the form that its signature gives. */
export type Handlers = Record<string, (gl: GlContext, ...args: never[]) => void>;

export type TextureUnit = Partial<Record<TextureKind, GlTexture>> & { sampler?: GlSampler };

export interface BlockBuffer {
  readonly buffer: GlBuffer | undefined;
  readonly offset: number;
  readonly byteLength: number;
  lastView?: BufferView;
}

/** The part of the state that feeds a program. */
export type Inputs = Pick<
  State,
  'program' | 'attributes' | 'uniforms' | 'blocks' | 'textures' | 'vertexArray' | 'blockSlots'
>;

export const NO_INPUTS: Inputs = {
  program: undefined,
  attributes: [],
  uniforms: [],
  blocks: [],
  textures: [],
  vertexArray: undefined,
  blockSlots: undefined,
};

/** The state of one GL context, and the means by which a call's handler reports what the call did. */
export class GlContext {
  capabilities: Capabilities;
  readonly pipeline = defaultPipeline();
  unpack = DEFAULT_UNPACK;
  /** Plain values by key, such as hints and pack state. Keeping them tells whether setting one is redundant. */
  readonly otherState = new Map<StateKey, unknown>();
  /** The features in use that the Frame cannot express. */
  readonly unsupportedFeatures = new Set<string>();
  openMarkers: string[] = [];
  /** The copy of them that draw contexts share. */
  markers: readonly string[] = [];

  readonly canvas: GlFramebuffer;
  readonly canvasColor: GlRenderbuffer;
  readonly canvasDepthStencil: GlRenderbuffer;
  drawFramebuffer: GlFramebuffer;
  readFramebuffer: GlFramebuffer;
  renderbuffer: GlRenderbuffer | undefined;

  /** By target, apart from the index buffer, which belongs to the vertex array. */
  readonly buffers = new Map<number, GlBuffer | undefined>();
  readonly blockBuffers: (BlockBuffer | undefined)[] = [];
  readonly defaultVertexArray = new GlVertexArray(undefined);
  vertexArray = this.defaultVertexArray;
  readonly attributeValues = new Map<number, AttributeConstant>();
  feedback = new GlFeedback();
  readonly feedbacks = new Map<ObjectId, GlFeedback>([[null, this.feedback]]);
  program: GlProgram | undefined;
  readonly units: (TextureUnit | undefined)[] = [];
  activeUnit = 0;

  /** The call being handled. */
  call!: Call;
  /** The calls behind the rows of `log`. */
  readonly logged: Call[] = [];
  readonly log = new CommandLogBuilder((row) => this.capture.describe(this.logged[row]));
  lastInputs = NO_INPUTS;
  private lastState: State | undefined;

  constructor(
    readonly capture: CaptureBuilder,
    readonly device: GlDevice,
    readonly index: number,
  ) {
    this.capabilities = capabilitiesOf(device, []);
    const resource = capture.objects.newResource('canvas');
    this.canvas = this.drawFramebuffer = this.readFramebuffer = new GlFramebuffer(resource);
    this.canvasColor = new GlRenderbuffer(resource);
    this.canvasDepthStencil = new GlRenderbuffer(resource);
    const whole = { level: 0, face: 0, layer: 0 };
    this.canvas.attachments.set(GL.COLOR_ATTACHMENT0, { object: this.canvasColor, ...whole });
    if (device.canvas.depthStencil) {
      this.canvas.attachments.set(GL.DEPTH_STENCIL_ATTACHMENT, { object: this.canvasDepthStencil, ...whole });
    }
  }

  /** What a storage holds when it is made with no data. */
  get undefinedContent(): Content {
    return { kind: this.call.setup ? 'unknown' : 'blank' };
  }

  /** Records which piece of state the call set, and whether that changed it. */
  sets(key: StateKey, changed: boolean): void {
    if (this.logged.at(-1) === this.call) this.log.describeLast(key, !changed);
  }

  setOther(key: StateKey, value: unknown, initial?: unknown): void {
    this.sets(key, (this.otherState.has(key) ? this.otherState.get(key) : initial) !== value);
    this.otherState.set(key, value);
  }

  useFeature(name: string, used: boolean): void {
    if (used) this.unsupportedFeatures.add(name);
    else this.unsupportedFeatures.delete(name);
  }

  /** The Frame has one sample or four. */
  replayedSamples(samples: number): 1 | 4 {
    if (samples !== 0 && samples !== 4) {
      this.capture.note(`Targets made with ${samples} samples are replayed with 4, so edges may differ a little.`);
    }
    return samples > 0 ? 4 : 1;
  }

  state(inputs: Inputs = NO_INPUTS): State {
    const { viewport, scissor, raster, depth, stencil, blend } = this.pipeline;
    return (this.lastState = shared<State>(this.lastState, {
      targets: targetsOf(this.drawFramebuffer),
      viewport,
      scissor: scissor.test ? scissor.box : undefined,
      raster: resolveRaster(raster),
      depth,
      stencil,
      blend,
      program: inputs.program,
      attributes: inputs.attributes,
      uniforms: inputs.uniforms,
      blocks: inputs.blocks,
      textures: inputs.textures,
      vertexArray: inputs.vertexArray,
      blockSlots: inputs.blockSlots,
    }));
  }

  /** Ends a draw context with this operation. */
  emit(operation: Operation, state = this.state(), caveat?: string): void {
    if (this.call.setup) return this.capture.loseInSetUp(operation, state);
    const error = this.call.error === 0 ? undefined : enumName(this.call.error);
    const context = { device: this.index, operation, state, commands: this.log.take(), markers: this.markers, caveat };
    this.capture.add(context, this.capabilities, error);
  }
}
