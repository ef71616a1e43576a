import { BATCH, DRAW, JOB, PRIMITIVE, STATE, THREAD } from '../memory/records.ts';
import type { Views } from '../memory/views.ts';
import { waitWhile } from './job-board.ts';
import type { Kernels } from './kernels.ts';
import { Pieces } from './pieces.ts';
import { POOL_EXHAUSTED, reserve } from './pool.ts';

const DEPTH_LANE = 8;
const INFINITY_BITS = 0x7f800000;

/** Shades vertices and bins primitives. */
export class GeometryJobs {
  constructor(
    private readonly views: Views,
    private readonly kernels: Kernels,
    private readonly thread: number,
  ) {}

  run(batch: number, index: number): void {
    const { views, thread } = this;
    const job = views.word(batch + BATCH.offset.jobs) + index * JOB.bytes;
    const draw = views.word(job + JOB.offset.draw);
    const shades = views.word(job + JOB.offset.slotTo) > 0;
    const bins = views.word(job + JOB.offset.primitiveTo) > 0;
    const unshaded = (draw + DRAW.offset.unshadedJobs) >>> 2;
    // Jobs are claimed in order, so those that this one waits for are already running.
    if (!shades) for (let left; (left = Atomics.load(views.i32, unshaded)) > 0;) waitWhile(views, unshaded, left);

    views.setWord(thread + THREAD.offset.job, index);
    views.setWord(thread + THREAD.offset.culled, 0);
    views.setWord(thread + THREAD.offset.nearest + DEPTH_LANE, INFINITY_BITS);
    views.setWord(thread + THREAD.offset.farthest + DEPTH_LANE, 0);
    try {
      this.instances(batch, job, draw);
    } catch (error) {
      if (error !== POOL_EXHAUSTED) throw error;
    } finally {
      if (!bins && Atomics.sub(views.i32, unshaded, 1) === 1) Atomics.notify(views.i32, unshaded);
    }
    views.setWord(job + JOB.offset.culled, views.word(thread + THREAD.offset.culled));
    views.setWord(job + JOB.offset.nearest, views.word(thread + THREAD.offset.nearest + DEPTH_LANE));
    views.setWord(job + JOB.offset.farthest, views.word(thread + THREAD.offset.farthest + DEPTH_LANE));
  }

  private instances(batch: number, job: number, draw: number): void {
    const { views, thread } = this;
    const shader = this.kernels.get(views.word(draw + DRAW.offset.vertexKernel));
    const [slotFrom, slotTo] = [views.word(job + JOB.offset.slotFrom), views.word(job + JOB.offset.slotTo)];
    const [from, to] = [views.word(job + JOB.offset.primitiveFrom), views.word(job + JOB.offset.primitiveTo)];
    const wireframe = views.word(views.word(draw + DRAW.offset.state) + STATE.offset.wireframe);
    const isFilled = views.word(draw + DRAW.offset.primitive) === PRIMITIVE.triangles && !wireframe;
    const end = views.word(job + JOB.offset.instanceTo);
    for (let instance = views.word(job + JOB.offset.instanceFrom); instance < end; instance++) {
      const place = instance - views.word(draw + DRAW.offset.firstInstance);
      const vertices = views.word(draw + DRAW.offset.vertices) + place * views.word(draw + DRAW.offset.instanceBytes);
      if (slotTo > 0) shader.vertices(thread, draw, instance, vertices, slotFrom, slotTo);
      if (to === 0) continue;
      if (isFilled) this.triangles(batch, draw, vertices, from, to);
      else this.pointsOrLines(batch, draw, vertices, from, to);
    }
  }

  private triangles(batch: number, draw: number, vertices: number, from: number, to: number): void {
    const { views, thread } = this;
    const setup = this.kernels.get(views.word(draw + DRAW.offset.setupKernel));
    const binningBytes = views.word(views.word(draw + DRAW.offset.state) + STATE.offset.binningBytes);
    const unclipped = thread + THREAD.offset.unclipped;
    let pieces: Pieces | undefined;
    for (let next = from; next < to;) {
      reserve(views, batch, thread, binningBytes);
      views.setWord(unclipped, 0);
      next = setup.triangles(thread, draw, vertices, next, to);
      if (views.word(unclipped) === 0) continue;
      pieces ??= new Pieces(views, setup, batch, thread, draw);
      const binned = pieces.clippedTriangle([0, 4, 8].map((offset) => views.word(unclipped + offset)));
      if (!binned) this.countCulled();
      next++;
    }
  }

  private pointsOrLines(batch: number, draw: number, vertices: number, from: number, to: number): void {
    const { views } = this;
    const field = (name: keyof typeof DRAW.offset): number => views.word(draw + DRAW.offset[name]);
    const pieces = new Pieces(views, this.kernels.get(field('setupKernel')), batch, this.thread, draw);
    const [indices, indexBytes, stride] = [field('indices'), field('indexBytes'), field('vertexBytes')];
    const base = vertices - field('firstIndex') * stride;
    const vertex = (i: number): number => base + stride * (indexBytes ? views.index(indices, indexBytes, i) : i);
    const primitive = field('primitive');
    for (let i = from; i < to; i++) {
      if (primitive === PRIMITIVE.points) pieces.point(vertex(i));
      else if (primitive === PRIMITIVE.lines) pieces.line(vertex(2 * i), vertex(2 * i + 1));
      else if (!pieces.outline([vertex(3 * i), vertex(3 * i + 1), vertex(3 * i + 2)])) this.countCulled();
    }
  }

  private countCulled(): void {
    this.views.u32[(this.thread + THREAD.offset.culled) >>> 2]++;
  }
}
