import { block, count, either, loop, Variable, when } from '../../../wasm/control.ts';
import { ModuleBuilder } from '../../../wasm/module.ts';
import { I32 } from '../../../wasm/scalars.ts';
import type { At } from '../../../wasm/struct.ts';
import { F4, I4, transpose } from '../../../wasm/vectors.ts';
import {
  BIN_ENTRY,
  DRAW,
  QUAD,
  QUAD_CAPACITY,
  QUADS_ACROSS,
  SCRATCH,
  STATE,
  THREAD,
  TILE_QUADS,
  TILE_SIZE,
  TRIANGLE,
} from '../memory/records.ts';
import {
  gradientAt,
  sampleDepthOffsets,
  testSamples,
  TriangleShape,
  type TestTiming,
  type TestVariant,
} from './depth-stencil.ts';
import { LANE_X, LANE_Y, SAMPLE_POSITIONS } from './samples.ts';
import { anySample, coverageBits, Tally } from './tally.ts';

export interface RasterVariant extends TestVariant {
  /** Bit n: sample n may be covered. */
  readonly sampleMask: number;
  readonly timing: TestTiming;
  /** There is something to shade. */
  readonly queues: boolean;
  /** What passes replaces every colour under it, so that earlier quads there need no shading. */
  readonly opaque: boolean;
}

/** Past this offset in the thread's memory, the queue may not hold another triangle's quads. */
export const QUEUE_NEARLY_FULL = SCRATCH.offset.quads + (QUAD_CAPACITY - TILE_QUADS - 1) * QUAD.bytes;

/**
 * Edge functions are exact. Samples lie on eighths of a pixel, so the low five bits of each can go. A side is at most
 * 2²² long, and a block of 16 pixels is 2⁷ eighths, so within a block one changes by less than 2³⁰: its value at the
 * block's corner can be cut off at ±2³⁰ and then stepped in 32 bits.
 */
const BLOCK = 16;
const EDGE_LIMIT = 2 ** 30 - 1;
/** With sides shorter than this, the value at the corner fits in 32 bits as well. */
const SHORT_SIDE = 2 ** 14;

/**
 * A module whose `raster(thread, draw, entry, endJob)` takes a tile's bin entries from jobs before `endJob`. It finds
 * their coverage, runs the early tests and queues the quads that are left. It gives the first entry not taken.
 */
export function rasterModule(variant: RasterVariant): ModuleBuilder {
  const module = new ModuleBuilder();
  module.define('raster', [I32, I32, I32, I32], (threadAddress, draw, first, endJob) => {
    const thread = THREAD.at(threadAddress);
    const tile: Tile = {
      variant,
      thread,
      state: STATE.at(DRAW.at(draw).int('state')),
      tally: new Tally(threadAddress, draw),
      queueEnd: new Variable(thread.int('quadsEnd')),
    };
    const cursor = new Variable(first);
    block((done) =>
      loop((again) => {
        const entry = BIN_ENTRY.at(cursor.get());
        thread.increase('serial', 1);
        walkTriangle(tile, TRIANGLE.at(entry.int('triangle')));
        const next = entry.int('next');
        cursor.set(next);
        done.jumpIf(next.isZero());
        const hasRoom = tile.queueEnd.get().ltU(threadAddress.add(QUEUE_NEARLY_FULL));
        again.jumpIf(hasRoom.and(BIN_ENTRY.at(next).int('job').ltU(endJob)));
      }),
    );
    thread.set('quadsEnd', tile.queueEnd.get());
    tile.tally.save();
    return cursor.get();
  });
  return module;
}

interface Tile {
  readonly variant: RasterVariant;
  readonly thread: At<typeof THREAD>;
  readonly state: At<typeof STATE>;
  readonly tally: Tally;
  readonly queueEnd: Variable<I32>;
}

/** The three edge functions, one in each of lanes 0 to 2. A sample is inside where none is negative. */
class Edges {
  readonly perX: I4;
  readonly perY: I4;
  private readonly x: I4;
  private readonly y: I4;
  private readonly bias: I4;
  private readonly isShort: I32;

  constructor([a, b, c]: readonly I4[]) {
    [this.x, this.y] = transpose([a, b, c, a]);
    this.perX = this.y.sub(this.y.shuffle([1, 2, 0, 1]));
    this.perY = this.x.shuffle([1, 2, 0, 1]).sub(this.x);
    // A sample on an edge belongs to the triangle on its right, or above it if the edge is level.
    this.bias = this.perX
      .gt(0)
      .or(this.perX.eq(0).and(this.perY.gt(0)))
      .not();
    this.isShort = this.perX.abs().max(this.perY.abs()).lt(SHORT_SIDE).all();
  }

  /** At the bottom left corner of a pixel, in units that grow by `perX` and `perY` with each eighth of a pixel. */
  at(pixelX: I32, pixelY: I32): I4 {
    const [dx, dy] = [I4.splat(pixelX.shl(8)).sub(this.x), I4.splat(pixelY.shl(8)).sub(this.y)];
    const narrow = (): I4[] => [this.perX.mul(dx).add(this.perY.mul(dy)).add(this.bias).shr(5)];
    const wide = (): I4[] => {
      const values = [0, 1, 2].map((edge) => {
        const [perX, perY, x, y, bias] = [this.perX, this.perY, dx, dy, this.bias].map((part) =>
          part.lane(edge).wide(),
        );
        return perX.mul(x).add(perY.mul(y)).add(bias).shr(5).saturate(EDGE_LIMIT);
      });
      return [I4.fromLanes(values)];
    };
    return either(this.isShort, [dx], narrow, wide)[0];
  }

  step(x: number, y: number): I4 {
    return this.perX.mul(x).add(this.perY.mul(y));
  }
}

function walkTriangle(tile: Tile, triangle: At<typeof TRIANGLE>): void {
  const { variant, thread, state } = tile;
  const shape = new TriangleShape(triangle);
  const edges = new Edges(shape.corners);
  const depth = shape.depth(variant, state);
  const depthOffsets = sampleDepthOffsets(depth, variant.samples);
  const back = triangle.int('inverseArea').shrU(31);

  const [tileX, tileY] = [thread.int('tileX'), thread.int('tileY')];
  const [low, high] = [triangle.int('low'), triangle.int('high')];
  const [left, bottom] = [low.and(0xffff).max(tileX), low.shrU(16).max(tileY)];
  const right = high.and(0xffff).min(tileX.add(TILE_SIZE - 1));
  const top = high.shrU(16).min(tileY.add(TILE_SIZE - 1));

  const perEdge = (values: I4): I4[] => [0, 1, 2].map((edge) => values.broadcast(edge));
  const [acrossQuad, upQuad] = [perEdge(edges.perX.shl(4)), perEdge(edges.perY.shl(4))];
  const sampleSteps = SAMPLE_POSITIONS[variant.samples].map(([x, y]) => edges.step(x, y));
  const toSamples = sampleSteps.slice(1).map((step) => perEdge(step.sub(sampleSteps[0])));
  const laneSteps = acrossQuad.map((across, edge) =>
    across
      .and(I4.of(LANE_X.map((x) => -x)))
      .add(upQuad[edge].and(I4.of(LANE_Y.map((y) => -y))))
      .shr(1),
  );
  const reach = (pick: (step: I4) => I4): I4 =>
    pick(edges.perX)
      .add(pick(edges.perY))
      .mul(8 * BLOCK - 1);
  const [mostGain, mostLoss] = [reach((step) => step.max(0)), reach((step) => step.min(0))];

  /** `corner` is undefined for a block that is wholly covered. */
  const walkBlock = (blockX: I32, blockY: I32, corner: I4 | undefined): void => {
    const start = corner && perEdge(corner.add(sampleSteps[0])).map((value, edge) => value.add(laneSteps[edge]));
    const rowValues = start?.map((value) => new Variable(value));
    const endX = blockX.add(BLOCK).min(right.add(1));
    count(blockY, blockY.add(BLOCK).min(top.add(1)), 2, (y) => {
      const laneY = I4.splat(y).add(I4.of(LANE_Y));
      const outsideY = laneY.sub(I4.splat(bottom)).or(I4.splat(top).sub(laneY));
      const fromOriginY = laneY.toFloat().add(0.5).sub(shape.originY);
      const rowQuad = y
        .sub(tileY)
        .mul(QUADS_ACROSS / 2)
        .sub(tileX.shrU(1));
      const values = rowValues?.map((value) => new Variable(value.get()));
      rowValues?.forEach((value, edge) => value.update((before) => before.add(upQuad[edge])));

      count(blockX, endX, 2, (x, next) => {
        const laneX = I4.splat(x).add(I4.of(LANE_X));
        const here = values?.map((value) => value.get());
        here?.forEach((value, edge) => values?.[edge].set(value.add(acrossQuad[edge])));
        const outside = outsideY.or(laneX.sub(I4.splat(left))).or(I4.splat(right).sub(laneX));
        const covered = sampleSteps.map((_, sample) => {
          if (!(variant.sampleMask & (1 << sample))) return I4.of(0);
          if (!here) return I4.of(-1);
          const moved = here.map((value, edge) => (sample === 0 ? value : value.add(toSamples[sample - 1][edge])));
          return moved.reduce((a, b) => a.or(b), outside).gt(-1);
        });
        const lanes = anySample(covered).signBits();
        if (here) next.jumpIf(lanes.isZero());
        tile.tally.covered(lanes);

        const centre = gradientAt(depth, laneX.toFloat().add(0.5).sub(shape.originX), fromOriginY);
        const depths = depthOffsets.map((offset) => (offset ? centre.add(offset) : centre));
        acceptQuad(tile, triangle.address, rowQuad.add(x.shrU(1)), { back, depths, covered });
      });
    });
  };

  count(bottom.and(-2), top.add(1), BLOCK, (blockY) =>
    count(left.and(-2), right.add(1), BLOCK, (blockX, next) => {
      const corner = edges.at(blockX, blockY);
      next.jumpIf(corner.add(mostGain).signBits().and(7));
      // A block with an odd side has quads that stick out of the bounds, so it is never taken as whole.
      const oddSide = left.or(bottom).or(right.add(1)).or(top.add(1)).and(1);
      const partial = corner.add(mostLoss).signBits().and(7).or(oddSide);
      when(
        partial,
        () => walkBlock(blockX, blockY, corner),
        () => walkBlock(blockX, blockY, undefined),
      );
    }),
  );
}

function acceptQuad(tile: Tile, triangle: I32, index: I32, quad: { back: I32; depths: F4[]; covered: I4[] }): void {
  const { variant, thread, state, tally, queueEnd } = tile;
  const address = thread.address.add(index.mul(16 * variant.samples));
  const isEarly = variant.timing === 'early' || variant.timing === 'earlyUnlessDropped';
  const tested = isEarly ? testSamples(variant, { ...quad, state, address }, true) : undefined;
  const passed = tested?.passed ?? quad.covered;
  const coverage = coverageBits(passed);
  if (tested) {
    tally.shaded(index, anySample(passed));
    tally.tied(tested.ties);
  }
  if (variant.timing === 'early') tally.passed(coverage);
  if (variant.opaque) {
    passed.forEach((lanes, sample) => {
      // Serials only grow, so the maximum leaves the other lanes as they were.
      const offset = SCRATCH.offset.owners + 16 * sample;
      I4.load(address, offset).max(thread.ints('serial').and(lanes)).store(address, offset);
    });
  }
  if (!variant.queues) return;
  const entry = QUAD.at(queueEnd.get());
  entry.set('triangle', triangle);
  entry.set('index', index);
  entry.set('coverage', coverage);
  entry.set('serial', thread.int('serial'));
  queueEnd.set(entry.address.add(coverage.ne(0).mul(QUAD.bytes)));
}
