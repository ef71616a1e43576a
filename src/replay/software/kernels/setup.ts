import { block, count, Variable, when, type Target } from '../../../wasm/control.ts';
import { ModuleBuilder } from '../../../wasm/module.ts';
import { I32 } from '../../../wasm/scalars.ts';
import type { At } from '../../../wasm/struct.ts';
import { F4, I4 } from '../../../wasm/vectors.ts';
import { BIN_ENTRY, DRAW, OUTSIDE, STATE, SUBPIXELS, THREAD, TILE_SHIFT, TRIANGLE, VERTEX } from '../memory/records.ts';
import { SAMPLE_POSITIONS, type SampleCount } from './samples.ts';

/** 0 for a draw without indices. */
export type IndexBytes = 0 | 1 | 2 | 4;

/**
 * A module that culls triangles and adds the rest to the bins of the tiles that they may reach.
 *
 * - `triangles(thread, draw, vertices, from, to)` gives the number of the triangle that it stopped at: `to`, one that
 *   it had no memory for, or one that must be clipped.
 * - `piece(thread, draw, sided)` takes corners and a provoking vertex left in the `TRIANGLE` at the thread's cursor,
 *   and says whether it was binned. Points and lines are not sided: they face front and are never culled.
 */
export function setupModule(indexBytes: IndexBytes, samples: SampleCount): ModuleBuilder {
  const module = new ModuleBuilder();

  module.define('triangles', [I32, I32, I32, I32, I32], (threadAddress, drawAddress, vertices, from, to) => {
    const [thread, draw] = [THREAD.at(threadAddress), DRAW.at(drawAddress)];
    const state = STATE.at(draw.int('state'));
    const [indices, stride] = [draw.int('indices'), draw.int('vertexBytes')];
    const base = vertices.sub(draw.int('firstIndex').mul(stride));
    const lastCursor = thread.int('limit').sub(state.int('binningBytes'));
    const reached = new Variable(from);
    const culled = new Variable(thread.int('culled'));

    block((stop) => {
      count(from, to, 1, (triangle, next) => {
        reached.set(triangle);
        stop.jumpIf(lastCursor.ltU(thread.int('cursor')));
        const first = triangle.mul(3);
        const [a, b, c] = [0, 1, 2].map((i) => {
          const index = indexBytes
            ? I32.load(indices.add(first.mul(indexBytes)), i * indexBytes, indexBytes)
            : first.add(i);
          return VERTEX.at(base.add(index.mul(stride)));
        });
        const flags = [a, b, c].map((vertex) => vertex.int('flags'));
        block((cull) => {
          cull.jumpIf(flags[0].and(flags[1]).and(flags[2]).and(OUTSIDE.anySide));
          when(flags[0].or(flags[1]).or(flags[2]).and(OUTSIDE.mustClip), () => {
            [a, b, c].forEach((vertex, i) => thread.set('unclipped', vertex.address, i));
            stop.jump();
          });
          const corners = [a, b, c].map((vertex) => vertex.vector('x').withLane(3, vertex.address));
          bin(
            { thread, state, samples, cull },
            corners,
            state.int('firstProvokes').choose(a.address, c.address),
            I32.of(1),
          );
          next.jump();
        });
        culled.update((total) => total.add(1));
      });
      reached.set(to);
    });
    thread.set('culled', culled.get());
    return reached.get();
  });

  module.define('piece', [I32, I32, I32], (threadAddress, draw, sided) => {
    const thread = THREAD.at(threadAddress);
    const given = TRIANGLE.at(thread.int('cursor'));
    const binned = new Variable(I32.of(0));
    block((cull) => {
      const corners = [0, 1, 2].map((i) => given.vector('corners', 4 * i));
      bin(
        { thread, state: STATE.at(DRAW.at(draw).int('state')), samples, cull },
        corners,
        given.int('provoking'),
        sided,
      );
      binned.set(I32.of(1));
    });
    return binned.get();
  });
  return module;
}

interface Binning {
  readonly thread: At<typeof THREAD>;
  readonly state: At<typeof STATE>;
  readonly samples: SampleCount;
  readonly cull: Target;
}

function bin({ thread, state, samples, cull }: Binning, [a, b, c]: readonly I4[], provoking: I32, sided: I32): void {
  const [ab, ac] = [b.sub(a), c.sub(a)];
  const area = ab
    .lane(0)
    .wide()
    .mul(ac.lane(1).wide())
    .sub(ac.lane(0).wide().mul(ab.lane(1).wide()));
  const clockwise = area.lt(0);
  const back = clockwise.xor(state.int('clockwise')).and(sided);
  cull.jumpIf(
    state
      .int('cull')
      .shrU(back)
      .and(sided)
      .or(clockwise.or(area.gt(0)).isZero()),
  );

  // The pixels that have a sample within the bounding box, whose far sides are exclusive like those of the triangle.
  const [least, most] = [a.min(b).min(c), a.max(b).max(c)];
  const offsets = SAMPLE_POSITIONS[samples].map(([x]) => (x * SUBPIXELS) / 8);
  const bounds = state.vector('bounds');
  const low = least
    .add(SUBPIXELS - 1 - Math.max(...offsets))
    .shr(8)
    .max(bounds);
  const high = most
    .sub(Math.min(...offsets) + 1)
    .shr(8)
    .min(bounds.shuffle([2, 3, 2, 3]));
  cull.jumpIf(low.gt(high).signBits().and(3));

  const triangle = TRIANGLE.at(thread.int('cursor'));
  [a, clockwise.choose(c, b), clockwise.choose(b, c)].forEach((corner, i) => triangle.set('corners', corner, 4 * i));
  triangle.set('provoking', provoking);
  const [left, bottom, right, top] = [low.lane(0), low.lane(1), high.lane(0), high.lane(1)];
  triangle.set('low', left.or(bottom.shl(16)));
  triangle.set('high', right.or(top.shl(16)));
  const inverseArea = F4.of(SUBPIXELS ** 2).div(F4.splatWide(area).abs());
  triangle.set('inverseArea', inverseArea.bits().lane(0).or(back.shl(31)));
  // The bits of depths sort as they do, except among those that are clamped up to zero anyway.
  thread.set('nearest', thread.vector('nearest').min(least));
  thread.set('farthest', thread.vector('farthest').max(most));

  const cursor = new Variable(triangle.address.add(TRIANGLE.bytes));
  count(bottom.shrU(TILE_SHIFT), top.shrU(TILE_SHIFT).add(1), 1, (row) => {
    const rowBins = thread.int('bins').add(row.mul(state.int('tilesAcross')).shl(3));
    count(left.shrU(TILE_SHIFT), right.shrU(TILE_SHIFT).add(1), 1, (column) => {
      const ends = rowBins.add(column.shl(3));
      const entry = BIN_ENTRY.at(cursor.get());
      entry.set('next', 0);
      entry.set('triangle', triangle.address);
      entry.set('job', thread.int('job'));
      // The word that holds the first entry serves as the `next` of an empty list.
      const last = I32.load(ends, 4);
      BIN_ENTRY.at(last.choose(last, ends)).set('next', entry.address);
      entry.address.store(ends, 4);
      cursor.set(entry.address.add(BIN_ENTRY.bytes));
    });
  });
  thread.set('cursor', cursor.get());
}

/** A module whose `range(address, count)` gives the least and the greatest of some indices. */
export function indexRangeModule(indexBytes: 1 | 2 | 4): ModuleBuilder {
  const module = new ModuleBuilder();
  module.define('range', [I32, I32], (address, length) => {
    const [least, most] = [new Variable(I4.of(-1)), new Variable(I4.of(0))];
    const include = (indices: I4): void => {
      least.update((before) => before.minU(indices));
      most.update((before) => before.maxU(indices));
    };
    const whole = length.and(-4);
    count(0, whole, 4, (i) => include(I4.loadWidened(address.add(i.mul(indexBytes)), indexBytes)));
    count(whole, length, 1, (i) => include(I4.splat(I32.load(address.add(i.mul(indexBytes)), 0, indexBytes))));
    const across = (lanes: I4, pick: (a: I4, b: I4) => I4): I32 =>
      [1, 2, 3].reduce((best, lane) => pick(best, lanes.broadcast(lane)), lanes).lane(0);
    return [across(least.get(), (a, b) => a.minU(b)), across(most.get(), (a, b) => a.maxU(b))];
  });
  return module;
}
