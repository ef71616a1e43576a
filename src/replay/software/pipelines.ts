import type { VertexFormat } from '../../formats/vertex-formats.ts';
import { writesStencil } from '../../frame/dependencies.ts';
import type { AttributeBinding, State, StencilFace, Targets, TextureBinding } from '../../frame/state.ts';
import type { Shader } from '../../shader/ir.ts';
import type { LinkedProgram, SamplerInfo } from '../../shader/program.ts';
import type { ColorVariant } from './kernels/blend.ts';
import type { StencilVariant, TestTiming, TestVariant } from './kernels/depth-stencil.ts';
import { fragmentModule } from './kernels/fragment.ts';
import { ProgramPlan } from './kernels/program-plan.ts';
import { rasterModule } from './kernels/raster.ts';
import { samplerModule, type TextureVariant } from './kernels/sampler.ts';
import type { BoundProgram } from './kernels/shader-body.ts';
import { prepareModule } from './kernels/shader-values.ts';
import { vertexLayout, type VertexLayout } from './kernels/vertex-layout.ts';
import { vertexModule, type AttributeVariant } from './kernels/vertex.ts';
import type { Machine } from './machine.ts';
import { OutOfMemoryError } from './memory/heap.ts';
import { planeFormatOf, sampledAspect, writeMaskOf } from './memory/plane-format.ts';
import { SLOT } from './memory/records.ts';

/** The generated code for one program with one set of code-changing state. */
export interface Pipeline {
  readonly plan: ProgramPlan;
  readonly prepareKernel: number;
  readonly vertexKernel: number;
  readonly rasterKernel: number;
  readonly shadeKernel: number;
  readonly vertex: VertexLayout;
  /** Sets of `SLOT`s. */
  readonly uses: number;
  readonly writes: number;
  readonly testsLate: boolean;
}

export interface PipelineRequest {
  readonly linked: LinkedProgram;
  readonly state: State;
  readonly targets: Targets;
  readonly points: boolean;
  readonly feedback: boolean;
  readonly derivatives: BoundProgram['derivatives'];
}

const CONSTANT_FORMAT: VertexFormat = { kind: 'uint', bits: 32, components: 4 };

/** Finds or generates the code for a draw. */
export class Pipelines {
  private readonly pipelines = new Map<string, Pipeline | Error>();
  private readonly plans = new WeakMap<LinkedProgram, ProgramPlan>();
  private readonly objectIds = new WeakMap<object, number>();
  private readonly descriptionIds = new Map<string, number>();
  private programs = 0;

  constructor(private readonly machine: Machine) {}

  /** Throws the same error each time for a program that cannot be compiled. */
  get(request: PipelineRequest): Pipeline {
    const { linked, state, targets, points, feedback, derivatives } = request;
    let key = `${this.idOf(linked, () => ['program', this.programs++])} ${+points}${+feedback} ${derivatives} ${this.idOf(targets, formatsOf)}`;
    key += ` ${this.idOf(state.raster, (raster) => ({ ...raster, polygonOffset: !!raster.polygonOffset, lineWidth: 0 }))}`;
    key += ` ${this.idOf(state.depth, (depth) => depth)} ${this.idOf(state.blend, ({ outputs }) => outputs)}`;
    key += ` ${this.idOf(state.stencil, (stencil) => [stencilOf(stencil), writesStencil(stencil)])}`;
    for (const attribute of state.attributes) key += ` ${this.idOf(attribute, attributeVariant)}`;
    for (const binding of state.textures) key += ` ${this.idOf(binding, textureVariant)}`;

    let pipeline = this.pipelines.get(key);
    if (!pipeline) {
      try {
        pipeline = this.build(request);
      } catch (error) {
        if (error instanceof OutOfMemoryError) throw error;
        pipeline = error as Error;
      }
      this.pipelines.set(key, pipeline);
    }
    if (pipeline instanceof Error) throw pipeline;
    return pipeline;
  }

  /** A small number that is the same for objects with the same description. Frames share most state objects. */
  private idOf<T extends object>(object: T, describe: (object: T) => unknown): number {
    let id = this.objectIds.get(object);
    if (id === undefined) {
      const description = JSON.stringify(describe(object) ?? null);
      id = this.descriptionIds.get(description) ?? this.descriptionIds.size;
      this.descriptionIds.set(description, id);
      this.objectIds.set(object, id);
    }
    return id;
  }

  private build({ linked, state, targets, points, feedback, derivatives }: PipelineRequest): Pipeline {
    const { machine } = this;
    const plan = this.plans.get(linked) ?? new ProgramPlan(linked);
    this.plans.set(linked, plan);
    const program: BoundProgram = {
      plan,
      derivatives,
      textures: state.textures.map((binding, i) => forSampler(textureVariant(binding), linked.samplers[i])),
      samplerImport: (variant, count) =>
        String(machine.kernelId(JSON.stringify(['sampler', variant]), () => samplerModule(variant, count))),
    };
    const keyOf = (stage: Shader['stage'], ...rest: unknown[]): string => {
      const textures = [...plan.samplersOf[stage]].map((sampler) => program.textures[sampler]);
      return JSON.stringify([stage, this.objectIds.get(linked), textures, rest]);
    };

    const tests = testsOf(state, targets);
    const colors = colorsOf(linked, state, targets);
    const alphaToCoverage = state.raster.alphaToCoverage && targets.samples > 1;
    const writesDepth = tests.depth?.write ?? false;
    const changesStencil = !!tests.stencil && writesStencil(state.stencil);
    let timing: TestTiming = 'early';
    if (plan.writesDepth && tests.depth) timing = 'late';
    else if (plan.discards || alphaToCoverage || (plan.writesSampleMask && targets.samples > 1))
      timing = changesStencil ? 'late' : writesDepth ? 'around' : 'earlyUnlessDropped';

    const replacesAll = ({ blend, format, mask }: ColorVariant): boolean =>
      !blend && writeMaskOf(format, mask).every((bits) => bits === -1);
    const queues = colors.length > 0 || timing !== 'early';
    const opaque =
      queues && timing === 'early' && colors.filter(replacesAll).length === targets.colors.filter(Boolean).length;
    const raster = { ...tests, timing, queues, opaque, sampleMask: sampleMaskOf(state, targets) };
    const fragment = { ...tests, timing, points, alphaToCoverage, colors };
    const attributes = state.attributes.map(attributeVariant);
    const vertex = vertexLayout(plan, { points, feedback, clipDistances: state.raster.clipDistances });
    const colorSlots = colors.reduce((slots, { location }) => slots | (1 << (SLOT.color + location)), 0);
    const slots = (depth: unknown, stencil: unknown): number =>
      colorSlots | (depth ? 1 << SLOT.depth : 0) | (stencil ? 1 << SLOT.stencil : 0);

    return {
      plan,
      prepareKernel: machine.kernelId(`prepare ${this.objectIds.get(linked)}`, () => prepareModule(plan)),
      vertexKernel: machine.kernelId(keyOf('vertex', attributes, vertex), () =>
        vertexModule(program, attributes, vertex),
      ),
      rasterKernel: machine.kernelId(JSON.stringify(['raster', raster]), () => rasterModule(raster)),
      shadeKernel: queues
        ? machine.kernelId(keyOf('fragment', fragment, derivatives), () => fragmentModule(program, fragment))
        : 0,
      vertex,
      uses: slots(tests.depth, tests.stencil),
      writes: slots(writesDepth, changesStencil),
      testsLate: timing === 'late' || timing === 'around',
    };
  }
}

function formatsOf({ samples, colors, depth, stencil }: Targets): unknown {
  return [samples, [depth, stencil, ...colors].map((surface) => surface?.image.format)];
}

function stencilOf({ test, front, back }: State['stencil']): TestVariant['stencil'] {
  const face = ({ compare, fail, depthFail, pass }: StencilFace): StencilVariant => ({
    compare,
    fail,
    depthFail,
    pass,
  });
  return test ? { front: face(front), back: face(back) } : undefined;
}

function testsOf({ depth, stencil, raster }: State, targets: Targets): TestVariant {
  const channel = depth.test
    ? targets.depth && planeFormatOf(targets.depth.image.format, 'depth').channels[0]
    : undefined;
  return {
    samples: targets.samples,
    depth: channel && { compare: depth.compare, write: depth.write, channel },
    stencil: targets.stencil && stencilOf(stencil),
    polygonOffset: !!raster.polygonOffset,
    depthClamp: raster.depthClamp,
  };
}

/** The attachments that the draw writes. */
function colorsOf(linked: LinkedProgram, { blend }: State, targets: Targets): ColorVariant[] {
  return targets.colors.flatMap((surface, location) => {
    const output = blend.outputs[location];
    const hasValue = linked.broadcastsColor || linked.colorOutputs.some((info) => info.location === location);
    if (!surface || !hasValue) return [];
    const format = planeFormatOf(surface.image.format, 'color');
    if (!format.channels.some((channel, i) => channel && output.mask[i])) return [];
    if (output.blend && !format.integer) return [{ ...output, location, format }];
    const replace = { operation: 'add', source: 'one', destination: 'zero' } as const;
    return [{ blend: false, color: replace, alpha: replace, mask: output.mask, location, format }];
  });
}

function sampleMaskOf({ raster: { sampleCoverage } }: State, { samples }: Targets): number {
  if (!sampleCoverage || samples === 1) return 0xf;
  const mask = (1 << Math.round(sampleCoverage.value * samples)) - 1;
  return sampleCoverage.invert ? 0xf & ~mask : mask;
}

/** A constant is fetched as an array of one element, whose bits are taken as they are. */
function attributeVariant(binding: AttributeBinding): AttributeVariant {
  if (binding.kind === 'constant') return { ...CONSTANT_FORMAT, perInstance: true };
  return { ...binding.format, perInstance: binding.divisor > 0 };
}

function textureVariant({ texture, sampler, incomplete }: TextureBinding): TextureVariant | undefined {
  const base = texture?.levels[0]?.[0];
  if (!texture || !base || incomplete !== undefined) return undefined;
  const { encoding, words, integer, channels } = planeFormatOf(base.format, sampledAspect(base.format));
  const { kind, swizzle } = texture;
  const filter = (wanted: 'nearest' | 'linear'): 'nearest' | 'linear' => (integer ? 'nearest' : wanted);
  const isFlat = kind === '2d' || kind === 'array';
  return {
    kind,
    encoding,
    words,
    integer,
    swizzle,
    wrap:
      kind === 'cube'
        ? ['clamp', 'clamp']
        : [sampler.wrap[0], sampler.wrap[1], kind === '3d' ? sampler.wrap[2] : 'clamp'],
    compare: sampler.compare,
    clampsReference: channels[0]?.name === 'depth' && channels[0].kind === 'unorm',
    magFilter: filter(sampler.magFilter),
    minFilter: filter(sampler.minFilter),
    mipFilter: texture.levels.length > 1 ? sampler.mipFilter : 'none',
    anisotropic: isFlat && sampler.maxAnisotropy > 1 && filter(sampler.minFilter) === 'linear',
  };
}

/** The shader's declaration decides which arguments a read has, whatever the sampler state says. */
function forSampler(variant: TextureVariant | undefined, info: SamplerInfo): TextureVariant | undefined {
  if (variant?.kind !== info.kind) return undefined;
  return { ...variant, compare: info.shadow ? (variant.compare ?? 'lessEqual') : undefined };
}
