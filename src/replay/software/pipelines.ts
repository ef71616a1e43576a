import { writesStencil } from '../../frame/dependencies.ts';
import type { State, Targets } from '../../frame/state.ts';
import type { Shader } from '../../shader/ir.ts';
import type { LinkedProgram } from '../../shader/program.ts';
import type { ColorVariant } from './kernels/blend.ts';
import { fragmentModule } from './kernels/fragment.ts';
import { ProgramPlan } from './kernels/program-plan.ts';
import { rasterModule } from './kernels/raster.ts';
import { samplerModule } from './kernels/sampler.ts';
import type { BoundProgram } from './kernels/shader-body.ts';
import { prepareModule } from './kernels/shader-values.ts';
import { vertexLayout, type VertexLayout } from './kernels/vertex-layout.ts';
import { vertexModule } from './kernels/vertex.ts';
import type { Machine } from './machine.ts';
import { OutOfMemoryError } from './memory/heap.ts';
import { writeMaskOf } from './memory/plane-format.ts';
import { SLOT } from './memory/records.ts';
import {
  attributeVariant,
  colorsOf,
  formatsOf,
  forSampler,
  sampleMaskOf,
  stencilOf,
  testsOf,
  textureVariant,
  timingOf,
} from './variants.ts';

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
    let key = `${this.idOf(linked, () => ['program', this.programs++])} ${+points}${+feedback} ${derivatives}`;
    key += ` ${this.idOf(targets, formatsOf)}`;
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
    const timing = timingOf(plan, tests, { alphaToCoverage, changesStencil });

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
