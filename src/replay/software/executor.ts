import { accessesOf } from '../../frame/dependencies.ts';
import type { Capabilities, DrawContext } from '../../frame/frame.ts';
import type { Draw } from '../../frame/operations.ts';
import { sameTargets } from '../../frame/passes.ts';
import type { State, Targets } from '../../frame/state.ts';
import { ShaderError } from '../../shader/program.ts';
import { Batch } from './batch.ts';
import { emptyRecord, type DrawRecord } from './draw-record.ts';
import type { Machine } from './machine.ts';
import { OutOfMemoryError } from './memory/heap.ts';
import { GUARD_BAND, MAX_COLORS } from './memory/records.ts';
import type { Pipelines } from './pipelines.ts';
import type { Plane } from './plane.ts';
import type { Residency } from './residency.ts';
import type { Transfers } from './transfers.ts';

/** Far above what an app draws at once, and low enough that a damaged count cannot hold the replay for hours. */
const MAX_VERTICES = 2 ** 28;

class LimitError extends Error {}

function leftOut({ message }: Error): string {
  return `The replay left this out: ${message}`;
}

/** Runs draw contexts in order, gathering clears and draws into batches. */
export class Executor {
  /** While set, draws to these targets count their fragments in this plane. */
  overdraw: { readonly targets: Targets; readonly plane: Plane } | undefined;
  /** One for each view of the targets, or none. */
  private batches: Batch[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly pipelines: Pipelines,
    private readonly residency: Residency,
    private readonly transfers: Transfers,
  ) {}

  /** Whether nothing is waiting, or what is waiting must run before this context anyway. */
  breaksBefore(context: DrawContext): boolean {
    const [batch] = this.batches;
    const { operation, state } = context;
    if (!batch) return true;
    if (context.skipped !== undefined) return false;
    if (operation.kind === 'draw' || operation.kind === 'clear') {
      return (
        batch.isFull ||
        !sameTargets(batch.destination.targets, state.targets) ||
        (operation.kind === 'clear' && batch.hasDraws)
      );
    }
    const { reads, writes } = accessesOf(context);
    return [...reads, ...writes].some((storage) => batch.touches(storage));
  }

  /** The record is complete after the next `flush`. */
  run(context: DrawContext, device: Capabilities): DrawRecord {
    const record = emptyRecord();
    if (context.skipped !== undefined) return record;
    record.problem = context.caveat;
    if (this.breaksBefore(context)) this.flush();
    try {
      this.perform(context, device, record);
    } catch (error) {
      const isExpected = [ShaderError, OutOfMemoryError, LimitError, WebAssembly.CompileError].some(
        (kind) => error instanceof kind,
      );
      if (!isExpected) throw error;
      record.problem = leftOut(error as Error);
    }
    return record;
  }

  flush(): void {
    try {
      for (const batch of this.batches) batch.run();
    } catch (error) {
      if (!(error instanceof OutOfMemoryError) || !this.batches[0].hasDraws) throw error;
      for (const record of this.batches[0].records) record.problem = leftOut(error);
    } finally {
      this.abandon();
    }
  }

  abandon(): void {
    this.batches = [];
    this.machine.arena.reset();
    this.residency.trim();
  }

  private perform(context: DrawContext, device: Capabilities, record: DrawRecord): void {
    const { operation, state } = context;
    if (operation.kind === 'draw') return this.draw(operation, state, device, record);
    for (const { byteLength } of accessesOf(context).writes) record.cost += 2 * byteLength;
    if (operation.kind === 'unsupported') record.problem = operation.reason;
    else if (operation.kind !== 'clear') this.transfers.perform(operation);
    else if (state.targets && !state.raster.discard) {
      for (const batch of this.batchesFor(state.targets)) batch.attachments.addClear(operation, state.scissor);
    }
  }

  private draw(operation: Draw, state: State, device: Capabilities, record: DrawRecord): void {
    const { targets, program } = state;
    if (!targets || !program) return;
    if (!program.linked) throw new LimitError(program.log);
    const vertices = operation.count * operation.instances * targets.views;
    if (vertices > MAX_VERTICES) throw new LimitError(`it has more than ${MAX_VERTICES.toLocaleString('en')} vertices`);
    const [points, feedback] = [operation.topology === 'points', operation.feedback !== undefined];
    const pipeline = this.pipelines.get({
      linked: program.linked,
      state,
      targets,
      points,
      feedback,
      derivatives: device.derivatives,
    });
    record.counters.vertices = vertices;
    const request = { operation, state, device, pipeline, record };
    for (let view = 0; view < targets.views; view++) {
      for (let instance = 0; instance < operation.instances;) {
        if (this.batches[view]?.isFull) this.flush();
        instance = this.batchesFor(targets)[view].addDraw(request, instance);
      }
    }
    // The next draw may read what this one writes.
    if (feedback) this.flush();
  }

  private batchesFor(targets: Targets): Batch[] {
    if (this.batches.length > 0) return this.batches;
    if (Math.max(targets.width, targets.height) > 2 * GUARD_BAND || targets.colors.slice(MAX_COLORS).some(Boolean)) {
      throw new LimitError(
        `a target may have ${MAX_COLORS} colour attachments of up to ${2 * GUARD_BAND} pixels a side`,
      );
    }
    const counted = this.overdraw && sameTargets(this.overdraw.targets, targets) ? this.overdraw.plane : undefined;
    const make = (view: number): Batch =>
      new Batch(this.machine, this.residency, { targets, view, overdraw: view === 0 ? counted : undefined });
    return (this.batches = Array.from({ length: targets.views }, (_, view) => make(view)));
  }
}
