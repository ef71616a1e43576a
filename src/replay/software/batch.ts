import type { Aspect } from '../../formats/pixel-formats.ts';
import type { Capabilities } from '../../frame/frame.ts';
import type { Clear, Draw } from '../../frame/operations.ts';
import type { Storage, Surface } from '../../frame/resources.ts';
import type { Rect, State, Targets } from '../../frame/state.ts';
import type { VaryingInfo } from '../../shader/program.ts';
import { assemble } from './assembly.ts';
import { Bindings } from './bindings.ts';
import type { DrawRecord } from './draw-record.ts';
import { writeFeedback } from './feedback.ts';
import { PHASE } from './jobs/job-board.ts';
import { POOL_BLOCK } from './jobs/pool.ts';
import { setupModule } from './kernels/setup.ts';
import { LOOP_FUEL } from './kernels/shader-body.ts';
import { tileModule } from './kernels/tile.ts';
import type { Machine } from './machine.ts';
import { writeMaskOf } from './memory/plane-format.ts';
import {
  ATTACHMENT,
  BATCH,
  BIN_ENTRY,
  CLEAR,
  DRAW,
  JOB,
  PRIMITIVE,
  SLOT,
  SLOTS,
  TALLY,
  THREAD,
  TILE_SIZE,
  TRIANGLE,
} from './memory/records.ts';
import type { Pipeline } from './pipelines.ts';
import type { Plane } from './plane.ts';
import { boundsOf, intersect, wholeOf } from './rects.ts';
import type { Residency } from './residency.ts';

/** A batch is run once it holds this much, so that memory stays in proportion to the work in hand. */
const BATCH_BYTES = 64 << 20;
const BATCH_PRIMITIVES = 1 << 20;
const JOB_SLOTS = 1024;
const JOB_PRIMITIVES = 2048;
/** With this many instances there are enough to share out whole. */
const MANY_INSTANCES = 8;

export interface DrawRequest {
  readonly operation: Draw;
  readonly state: State;
  readonly device: Capabilities;
  readonly pipeline: Pipeline;
  readonly record: DrawRecord;
}

interface QueuedDraw {
  readonly address: number;
  readonly request: DrawRequest;
  readonly isTriangles: boolean;
  readonly instances: number;
  /** The vertices of one instance. */
  readonly count: number;
  readonly firstJob: number;
  readonly endJob: number;
  readonly shadingJobs: number;
}

const JOB_WORDS = JOB.bytes / 4;

const isScreenLinear = ({ interpolation }: VaryingInfo): number => Number(interpolation === 'noperspective');

/** Clears and then draws to one set of targets, run together: first all geometry, and then each tile once. */
export class Batch {
  private readonly bindings: Bindings;
  private readonly attached: ({ plane: Plane; layer: number } | undefined)[] = [];
  private readonly clears: Partial<Record<keyof typeof CLEAR.offset, number | ArrayLike<number>>>[] = [];
  private readonly draws: QueuedDraw[] = [];
  /** The words of each `JOB`. */
  private readonly jobs: number[] = [];
  private primitives = 0;

  /** `overdraw` counts the fragments shaded at each pixel. */
  constructor(
    private readonly machine: Machine,
    private readonly residency: Residency,
    readonly targets: Targets,
    private readonly view: number,
    readonly overdraw: Plane | undefined,
  ) {
    this.bindings = new Bindings(machine, residency);
    this.attached[SLOT.overdraw] = overdraw && { plane: overdraw, layer: 0 };
  }

  get hasDraws(): boolean {
    return this.draws.length > 0;
  }

  get records(): DrawRecord[] {
    return this.draws.map(({ request }) => request.record);
  }

  get isFull(): boolean {
    return this.machine.arena.used > BATCH_BYTES || this.primitives >= BATCH_PRIMITIVES;
  }

  touches(storage: Storage): boolean {
    return this.bindings.used.has(storage);
  }

  addClear({ colors, depth, stencil }: Clear, scissor: Rect | undefined): void {
    const { width, height } = this.targets;
    const bounds = boundsOf(intersect(wholeOf(this.targets), scissor));
    const add = (slot: number, values: readonly number[], maskFor: (plane: Plane) => number[]): void => {
      const plane = this.attach(slot);
      if (!plane) return;
      const mask = maskFor(plane);
      const value = new Uint32Array((plane.format.integer ? Uint32Array : Float32Array).from(values).buffer);
      const replaces =
        mask.every((bits) => bits === -1) && plane.extent.width === width && plane.extent.height === height;
      this.clears.push({ slot, value, mask, bounds, replaces: Number(replaces) });
    };
    colors.forEach(
      (color, i) => color && add(SLOT.color + i, color.value, ({ format }) => writeMaskOf(format, color.mask)),
    );
    if (depth !== undefined) add(SLOT.depth, [depth], () => [-1]);
    if (stencil) add(SLOT.stencil, [stencil.value & 0xff], () => [stencil.mask | ~0xff]);
  }

  /** Adds as many instances as fit, and at least one. Gives the first that is left. */
  addDraw(request: DrawRequest, firstInstance: number): number {
    const { machine, bindings, targets } = this;
    const { operation, state, pipeline, record } = request;
    const buffer = operation.indices?.buffer;
    const assembly = assemble(machine, operation, buffer ? bindings.addressOf(buffer) : 0, state.raster.provoking);
    if (!assembly) return operation.instances;
    const { primitives, primitive, slots, indexBytes } = assembly;
    const instanceBytes = 4 * Math.ceil(slots / 4) * pipeline.vertex.bytes;
    const fitting = Math.floor(Math.min(BATCH_BYTES / instanceBytes, BATCH_PRIMITIVES / primitives));
    const instances = Math.min(operation.instances - firstInstance, Math.max(fitting, 1));
    const isTriangles = primitive === PRIMITIVE.triangles;
    if (isTriangles) record.counters.triangles += primitives * instances;
    record.cost += instances * (slots * (pipeline.plan.cost.vertex + 40) + primitives * 100);
    if (state.raster.discard && !operation.feedback) return firstInstance + instances;

    for (let slot = 0; pipeline.uses >> slot; slot++) if (pipeline.uses & (1 << slot)) this.attach(slot);
    const address = machine.arena.allocate(pipeline.plan.layout.end);
    bindings.bind(address, pipeline.plan, state);
    const { varyings } = pipeline.plan.code;
    const overdraw = this.overdraw ? 1 << SLOT.overdraw : 0;
    DRAW.write(machine.views, address, {
      state: bindings.state(state, targets, request.device, isTriangles),
      tally: this.draws.length * TALLY.bytes,
      vertexKernel: pipeline.vertexKernel,
      setupKernel: machine.kernelId(`setup ${indexBytes} ${targets.samples}`, () =>
        setupModule(indexBytes, targets.samples),
      ),
      rasterKernel: pipeline.rasterKernel,
      shadeKernel: pipeline.shadeKernel,
      uses: pipeline.uses | overdraw,
      writes: pipeline.writes | overdraw,
      testsLate: Number(pipeline.testsLate),
      countsOverdraw: overdraw,
      primitive,
      drawId: operation.drawId,
      viewId: this.view,
      vertices: machine.arena.allocate(instanceBytes * instances),
      vertexBytes: pipeline.vertex.bytes,
      varyings: varyings.length,
      screenLinear: varyings.some(isScreenLinear) ? machine.arena.copyWords(varyings.map(isScreenLinear)) : 0,
      firstDistance: pipeline.vertex.firstDistance,
      distances: pipeline.vertex.distances.length,
      slots,
      instanceBytes,
      firstInstance,
      vertexList: assembly.vertexList,
      firstVertex: assembly.firstVertex,
      indices: assembly.indices,
      indexBytes,
      firstIndex: assembly.firstIndex,
      outOfFuel: 0,
    });
    machine.kernel(pipeline.prepareKernel).prepare(address);

    const firstJob = this.jobs.length / JOB_WORDS;
    const shadingJobs = this.addJobs(
      address,
      slots,
      state.raster.discard ? 0 : primitives,
      firstInstance,
      firstInstance + instances,
    );
    const endJob = this.jobs.length / JOB_WORDS;
    machine.views.setWord(address + DRAW.offset.endJob, endJob);
    const count = primitives * primitive;
    this.draws.push({ address, request, isTriangles, instances, count, firstJob, endJob, shadingJobs });
    this.primitives += primitives * instances * (isTriangles ? 1 : 2);
    return firstInstance + instances;
  }

  run(): void {
    const { machine, targets } = this;
    const { views, arena } = machine;
    const tilesAcross = Math.ceil(targets.width / TILE_SIZE);
    const tiles = tilesAcross * Math.ceil(targets.height / TILE_SIZE);
    const [batch, written] = [arena.allocate(BATCH.bytes), arena.allocate(4 * tiles)];
    const [clears, jobs] = [arena.allocate(this.clears.length * CLEAR.bytes), arena.copyWords(this.jobs)];
    this.clears.forEach((clear, i) => CLEAR.write(views, clears + i * CLEAR.bytes, clear));
    BATCH.write(views, batch, {
      width: targets.width,
      height: targets.height,
      tilesAcross,
      jobs,
      clears,
      clearCount: this.clears.length,
      attachments: this.describeAttachments(),
      written,
    });

    this.binGeometry(batch, tiles);
    machine.run(PHASE.tiles, batch, tiles);
    for (const draw of this.draws) {
      const { pipeline, operation } = draw.request;
      if (operation.feedback) writeFeedback(views, this.residency, pipeline, draw, operation.feedback);
    }

    for (let tile = 0; tile < tiles; tile++) {
      const slots = views.word(written + 4 * tile);
      for (let slot = 0; slots >> slot; slot++) {
        const target = slots & (1 << slot) ? this.attached[slot] : undefined;
        target?.plane.changeTile(target.layer, tile % tilesAcross, Math.floor(tile / tilesAcross));
      }
    }
    this.draws.forEach((draw, index) => this.collect(draw, index, jobs));
  }

  private attach(slot: number): Plane | undefined {
    if (this.attached[slot]) return this.attached[slot].plane;
    const { depth, stencil, colors } = this.targets;
    const [surface, aspect]: [Surface | undefined, Aspect] =
      slot === SLOT.depth
        ? [depth, 'depth']
        : slot === SLOT.stencil
          ? [stencil, 'stencil']
          : [colors[slot - SLOT.color], 'color'];
    if (!surface) return undefined;
    const plane = this.residency.plane(surface.image, aspect);
    this.bindings.used.add(surface.image.storage);
    this.attached[slot] = { plane, layer: surface.layer + this.view };
    return plane;
  }

  /** A small mesh is shaded and binned in one job. A large one is shaded by several, and this gives their number. */
  private addJobs(draw: number, slots: number, primitives: number, from: number, to: number): number {
    const add = (...fields: number[]): void => {
      for (let word = 0; word < JOB_WORDS; word++) this.jobs.push(fields[word] ?? 0);
    };
    const fitting = Math.floor(Math.min(JOB_SLOTS / slots, JOB_PRIMITIVES / primitives));
    if (fitting > 0 || to - from >= MANY_INSTANCES) {
      const step = Math.max(fitting, 1);
      for (let first = from; first < to; first += step)
        add(draw, first, Math.min(first + step, to), 0, slots, 0, primitives);
      return 0;
    }
    for (let slot = 0; slot < slots; slot += JOB_SLOTS)
      add(draw, from, to, slot, Math.min(slot + JOB_SLOTS, slots), 0, 0);
    for (let instance = from; instance < to; instance++) {
      for (let first = 0; first < primitives; first += JOB_PRIMITIVES) {
        add(draw, instance, instance + 1, 0, 0, first, Math.min(first + JOB_PRIMITIVES, primitives));
      }
    }
    return Math.ceil(slots / JOB_SLOTS);
  }

  private describeAttachments(): number {
    const { machine } = this;
    const records = machine.arena.allocate(SLOTS * ATTACHMENT.bytes);
    this.attached.forEach((target, slot) => {
      if (!target) return;
      const { format, extent, pitch, slice } = target.plane;
      const kernel = machine.kernelId(`tile ${format.name} ${extent.samples}`, () =>
        tileModule(format, extent.samples),
      );
      const address = target.plane.sliceAddress(target.layer);
      ATTACHMENT.write(machine.views, records + slot * ATTACHMENT.bytes, { kernel, address, pitch, slice });
    });
    return records;
  }

  /** Binning changes nothing outside the batch, so if its memory runs out it starts again with more. */
  private binGeometry(batch: number, tiles: number): void {
    const { machine } = this;
    const { views, arena, scratches } = machine;
    let wanted = 2 * this.primitives * (TRIANGLE.bytes + BIN_ENTRY.bytes) + 16 * POOL_BLOCK * scratches.length;
    for (;;) {
      const pool = machine.poolOfAtLeast(wanted);
      BATCH.write(views, batch, { pool: pool.address, poolBytes: pool.bytes, poolUsed: 0 });
      for (const thread of scratches) {
        const [bins, tallies] = [
          arena.allocateZeroed(8 * tiles),
          arena.allocateZeroed(this.draws.length * TALLY.bytes),
        ];
        THREAD.write(views, thread, { cursor: 0, limit: 0, bins, tallies });
      }
      for (const { address, shadingJobs } of this.draws) views.setWord(address + DRAW.offset.unshadedJobs, shadingJobs);
      machine.run(PHASE.geometry, batch, this.jobs.length / JOB_WORDS);
      if (views.word(batch + BATCH.offset.poolUsed) <= pool.bytes) return;
      wanted = 2 * pool.bytes;
    }
  }

  private collect({ address, request, isTriangles, firstJob, endJob }: QueuedDraw, index: number, jobs: number): void {
    const { views, scratches } = this.machine;
    const { record, pipeline } = request;
    const { counters } = record;
    for (let job = jobs + firstJob * JOB.bytes; job < jobs + endJob * JOB.bytes; job += JOB.bytes) {
      if (isTriangles) counters.trianglesCulled += views.word(job + JOB.offset.culled);
      record.nearest = Math.min(record.nearest, views.float(job + JOB.offset.nearest));
      record.farthest = Math.max(record.farthest, views.float(job + JOB.offset.farthest));
    }
    for (const thread of scratches) {
      const tally = views.word(thread + THREAD.offset.tallies) + index * TALLY.bytes;
      const [fragments, shaded] = [
        views.word(tally + TALLY.offset.fragments),
        views.word(tally + TALLY.offset.fragmentsShaded),
      ];
      counters.fragments += fragments;
      counters.fragmentsShaded += shaded;
      counters.samplesPassed += views.word(tally + TALLY.offset.samplesPassed);
      record.depthTies ||= views.word(tally + TALLY.offset.depthTies) !== 0;
      record.cost += 20 * fragments + (pipeline.plan.cost.fragment + 40) * shaded;
    }
    if (views.word(address + DRAW.offset.outOfFuel)) {
      record.problem = `A shader was stopped after ${LOOP_FUEL.toLocaleString('en')} turns of its loops`;
    }
  }
}
