import type { Capabilities } from '../../frame/frame.ts';
import type { Draw } from '../../frame/operations.ts';
import type { Storage } from '../../frame/resources.ts';
import type { State } from '../../frame/state.ts';
import type { VaryingInfo } from '../../shader/program.ts';
import { assemble, type Assembly } from './assembly.ts';
import { Attachments, type Destination } from './attachments.ts';
import { Bindings } from './bindings.ts';
import type { DrawRecord } from './draw-record.ts';
import { writeFeedback } from './feedback.ts';
import { JobList, type JobRange } from './job-list.ts';
import { PHASE } from './jobs/job-board.ts';
import { POOL_BLOCK } from './jobs/pool.ts';
import { setupModule } from './kernels/setup.ts';
import { LOOP_FUEL } from './kernels/shader-body.ts';
import type { Machine } from './machine.ts';
import { BATCH, BIN_ENTRY, DRAW, JOB, PRIMITIVE, SLOT, TALLY, THREAD, TILE_SIZE, TRIANGLE } from './memory/records.ts';
import type { Pipeline } from './pipelines.ts';
import type { Residency } from './residency.ts';

/** A batch is run once it holds this much, so that memory stays in proportion to the work in hand. */
const BATCH_BYTES = 64 << 20;
const BATCH_PRIMITIVES = 1 << 20;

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
  readonly jobs: JobRange;
}

const isScreenLinear = ({ interpolation }: VaryingInfo): number => Number(interpolation === 'noperspective');

/** Clears and then draws to one set of targets, run together: first all geometry, and then each tile once. */
export class Batch {
  readonly attachments: Attachments;
  private readonly bindings: Bindings;
  private readonly draws: QueuedDraw[] = [];
  private readonly jobs = new JobList();
  private primitives = 0;

  constructor(
    private readonly machine: Machine,
    private readonly residency: Residency,
    readonly destination: Destination,
  ) {
    this.attachments = new Attachments(machine, residency, destination);
    this.bindings = new Bindings(machine, residency);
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
    return this.bindings.used.has(storage) || this.attachments.used.has(storage);
  }

  /** Adds as many instances as fit, and at least one. Gives the first that is left. */
  addDraw(request: DrawRequest, firstInstance: number): number {
    const { machine, bindings } = this;
    const { operation, state, pipeline, record } = request;
    const buffer = operation.indices?.buffer;
    const assembly = assemble(machine, operation, buffer ? bindings.addressOf(buffer) : 0, state.raster.provoking);
    if (!assembly) return operation.instances;
    const { primitives, primitive, slots } = assembly;
    const instanceBytes = 4 * Math.ceil(slots / 4) * pipeline.vertex.bytes;
    const fitting = Math.floor(Math.min(BATCH_BYTES / instanceBytes, BATCH_PRIMITIVES / primitives));
    const instances = Math.min(operation.instances - firstInstance, Math.max(fitting, 1));
    const isTriangles = primitive === PRIMITIVE.triangles;
    if (isTriangles) record.counters.triangles += primitives * instances;
    record.cost += instances * (slots * (pipeline.plan.cost.vertex + 40) + primitives * 100);
    if (state.raster.discard && !operation.feedback) return firstInstance + instances;

    this.attachments.require(pipeline.uses);
    const vertices = machine.arena.allocate(instanceBytes * instances);
    const address = this.describeDraw(request, assembly);
    const binned = state.raster.discard ? 0 : primitives;
    const jobs = this.jobs.add(address, { slots, primitives: binned, firstInstance, instances });
    DRAW.write(machine.views, address, { vertices, instanceBytes, firstInstance, endJob: jobs.endJob });
    this.draws.push({ address, request, isTriangles, instances, count: primitives * primitive, jobs });
    this.primitives += primitives * instances * (isTriangles ? 1 : 2);
    return firstInstance + instances;
  }

  run(): void {
    const { machine, attachments } = this;
    const { views, arena } = machine;
    const { width, height } = this.destination.targets;
    const tilesAcross = Math.ceil(width / TILE_SIZE);
    const tiles = tilesAcross * Math.ceil(height / TILE_SIZE);
    const [batch, written] = [arena.allocate(BATCH.bytes), arena.allocate(4 * tiles)];
    const jobs = arena.copyWords(this.jobs.words);
    BATCH.write(views, batch, { width, height, tilesAcross, jobs, written, ...attachments.describe() });

    this.binGeometry(batch, tiles);
    machine.run(PHASE.tiles, batch, tiles);

    for (let tile = 0; tile < tiles; tile++) {
      attachments.changeTile(views.word(written + 4 * tile), tile % tilesAcross, Math.floor(tile / tilesAcross));
    }
    this.draws.forEach((draw, index) => {
      const { pipeline, operation } = draw.request;
      if (operation.feedback) writeFeedback(views, this.residency, pipeline, draw, operation.feedback);
      this.collect(draw, index, jobs);
    });
  }

  /** Writes all of a `DRAW` that does not depend on which instances it holds, and gives its address. */
  private describeDraw({ operation, state, pipeline, device }: DrawRequest, assembly: Assembly): number {
    const { machine, bindings } = this;
    const { targets, view } = this.destination;
    const { samples } = targets;
    const { primitive, slots, indexBytes } = assembly;
    const address = machine.arena.allocate(pipeline.plan.layout.end);
    bindings.bind(address, pipeline.plan, state);
    const { varyings } = pipeline.plan.code;
    const overdraw = this.destination.overdraw ? 1 << SLOT.overdraw : 0;
    DRAW.write(machine.views, address, {
      state: bindings.state(state, targets, device, primitive === PRIMITIVE.triangles),
      tally: this.draws.length * TALLY.bytes,
      vertexKernel: pipeline.vertexKernel,
      setupKernel: machine.kernelId(`setup ${indexBytes} ${samples}`, () => setupModule(indexBytes, samples)),
      rasterKernel: pipeline.rasterKernel,
      shadeKernel: pipeline.shadeKernel,
      uses: pipeline.uses | overdraw,
      writes: pipeline.writes | overdraw,
      testsLate: Number(pipeline.testsLate),
      countsOverdraw: overdraw,
      primitive,
      drawId: operation.drawId,
      viewId: view,
      vertexBytes: pipeline.vertex.bytes,
      varyings: varyings.length,
      screenLinear: varyings.some(isScreenLinear) ? machine.arena.copyWords(varyings.map(isScreenLinear)) : 0,
      firstDistance: pipeline.vertex.firstDistance,
      distances: pipeline.vertex.distances.length,
      slots,
      vertexList: assembly.vertexList,
      firstVertex: assembly.firstVertex,
      indices: assembly.indices,
      indexBytes,
      firstIndex: assembly.firstIndex,
      outOfFuel: 0,
    });
    machine.kernel(pipeline.prepareKernel).prepare(address);
    return address;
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
      for (const { address, jobs } of this.draws) views.setWord(address + DRAW.offset.unshadedJobs, jobs.shadingJobs);
      machine.run(PHASE.geometry, batch, this.jobs.length);
      if (views.word(batch + BATCH.offset.poolUsed) <= pool.bytes) return;
      wanted = 2 * pool.bytes;
    }
  }

  private collect({ address, request, isTriangles, jobs }: QueuedDraw, index: number, list: number): void {
    const { views, scratches } = this.machine;
    const { record, pipeline } = request;
    const { counters } = record;
    for (let job = list + jobs.firstJob * JOB.bytes; job < list + jobs.endJob * JOB.bytes; job += JOB.bytes) {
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
