import type { Channel } from '../../../formats/pixel-formats.ts';
import type { Comparison, StencilAction, StencilFace } from '../../../frame/state.ts';
import { clamp } from '../../../wasm/maths.ts';
import type { I32 } from '../../../wasm/scalars.ts';
import type { At } from '../../../wasm/struct.ts';
import { F4, I4 } from '../../../wasm/vectors.ts';
import { planeOffset, SLOT, SUBPIXELS, type STATE, type TRIANGLE } from '../memory/records.ts';
import { SAMPLE_POSITIONS, type SampleCount } from './samples.ts';
import { compare, quantise } from './texels.ts';

export type StencilVariant = Pick<StencilFace, 'compare' | 'fail' | 'depthFail' | 'pass'>;

/** When the depth and stencil tests run. */
export type TestTiming =
  /** The rasteriser has run them. */
  | 'early'
  /** The rasteriser has run them, but they write nothing, and the shader may still drop samples. */
  | 'earlyUnlessDropped'
  /** Here, after the shader; and before it too, without writing, to spare it what will fail. */
  | 'around'
  /** Here, after the shader only. */
  | 'late';

/** All about the per-sample tests that changes the code. A test that is off, or has no buffer, is undefined. */
export interface TestVariant {
  readonly samples: SampleCount;
  readonly depth: { readonly compare: Comparison; readonly write: boolean; readonly channel: Channel } | undefined;
  readonly stencil: { readonly front: StencilVariant; readonly back: StencilVariant } | undefined;
  readonly polygonOffset: boolean;
  readonly depthClamp: boolean;
}

/** A quantity that is linear across the screen, as a function of the distance from the triangle's first corner. */
export interface Gradient {
  readonly start: F4;
  readonly perX: F4;
  readonly perY: F4;
}

export function gradientAt({ start, perX, perY }: Gradient, x: F4, y: F4): F4 {
  return start.add(perX.mul(x)).add(perY.mul(y));
}

/** A triangle in pixels. Every value is the same in all lanes. */
export class TriangleShape {
  readonly corners: readonly I4[];
  readonly originX: F4;
  readonly originY: F4;
  private readonly sides: readonly F4[];

  constructor(triangle: At<typeof TRIANGLE>) {
    const [a, b, c] = (this.corners = [0, 1, 2].map((i) => triangle.vector('corners', 4 * i)));
    const origin = a.toFloat().mul(1 / SUBPIXELS);
    [this.originX, this.originY] = [origin.broadcast(0), origin.broadcast(1)];
    const sides = b
      .shuffle([0, 1, 4, 5], c)
      .sub(a.shuffle([0, 1, 0, 1]))
      .toFloat();
    const scaled = sides.mul(
      triangle
        .floats('inverseArea')
        .abs()
        .mul(1 / SUBPIXELS),
    );
    this.sides = [0, 1, 2, 3].map((lane) => scaled.broadcast(lane));
  }

  /** The plane through one value at each corner. */
  gradient([a, b, c]: readonly F4[]): Gradient {
    const [abX, abY, acX, acY] = this.sides;
    const [toB, toC] = [b.sub(a), c.sub(a)];
    return { start: a, perX: toB.mul(acY).sub(toC.mul(abY)), perY: toC.mul(abX).sub(toB.mul(acX)) };
  }

  depth({ polygonOffset, depth }: TestVariant, state: At<typeof STATE>): Gradient {
    const heights = this.corners.map((corner) => corner.broadcast(2).asFloat());
    const plane = this.gradient(heights);
    if (!polygonOffset || !depth) return plane;
    const { kind, bits } = depth.channel;
    const highestPower = heights
      .reduce((a, b) => a.max(b))
      .bits()
      .and(0x7f800000)
      .asFloat();
    const resolution = kind === 'float' ? highestPower.mul(2 ** -23) : F4.of(2 ** -Math.min(bits, 23));
    const slope = plane.perX.abs().max(plane.perY.abs());
    const offset = slope.mul(state.floats('offsetFactor')).add(resolution.mul(state.floats('offsetUnits')));
    return {
      ...plane,
      start: plane.start.add(offset.max(state.floats('offsetLeast')).min(state.floats('offsetMost'))),
    };
  }
}

/** How far each sample's depth is from that of the pixel's centre. */
export function sampleDepthOffsets({ perX, perY }: Gradient, samples: SampleCount): (F4 | undefined)[] {
  if (samples === 1) return [undefined];
  return SAMPLE_POSITIONS[samples].map(([x, y]) => perX.mul((x - 4) / 8).add(perY.mul((y - 4) / 8)));
}

export interface TestedQuad {
  readonly state: At<typeof STATE>;
  /** The thread's address plus the quad's offset within a plane of one word per sample. */
  readonly address: I32;
  readonly back: I32;
  /** Per sample. */
  readonly depths: readonly F4[];
  readonly covered: readonly I4[];
}

export interface TestResult {
  /** Per sample. */
  readonly passed: I4[];
  /** Lanes where a depth equalled the one stored. */
  readonly ties: I4;
}

/** The stencil and depth tests, and with `commit` their writes. */
export function testSamples(
  { depth, stencil, depthClamp }: TestVariant,
  quad: TestedQuad,
  commit: boolean,
): TestResult {
  const [near, far] = [quad.state.floats('depthNear'), quad.state.floats('depthFar')];
  const depths = depthClamp ? quad.depths.map((z) => clamp(z, near.min(far), near.max(far))) : quad.depths;
  let ties = I4.of(0);
  const passed = quad.covered.map((covered, sample) => {
    const [depthAt, stencilAt] = [SLOT.depth, SLOT.stencil].map((slot) => planeOffset(slot) + 16 * sample);
    const stored = F4.load(quad.address, depthAt);
    const incoming = depth ? quantise(depths[sample].bits(), depth.channel).asFloat() : stored;
    const nearEnough = depth && compare(depth.compare, incoming, stored);
    if (depth) ties = ties.or(incoming.eq(stored).and(covered));
    let survivors = nearEnough ? covered.and(nearEnough) : covered;

    if (stencil) {
      const before = I4.load(quad.address, stencilAt);
      const [front, back] = [stencil.front, stencil.back].map((face, side) =>
        testStencil(
          face,
          [0, 1, 2].map((i) => quad.state.ints('stencil', 3 * side + i)),
          before,
          nearEnough,
        ),
      );
      survivors = survivors.and(quad.back.choose(back.passed, front.passed));
      if (commit) covered.select(quad.back.choose(back.after, front.after), before).store(quad.address, stencilAt);
    }
    if (commit && depth?.write) survivors.select(incoming, stored).store(quad.address, depthAt);
    return survivors;
  });
  return { passed, ties };
}

function testStencil(face: StencilVariant, settings: I4[], before: I4, nearEnough?: I4): { passed: I4; after: I4 } {
  const [reference, readMask, writeMask] = settings;
  const passed = compare(face.compare, reference.and(readMask).toFloat(), before.and(readMask).toFloat());
  const act = (action: StencilAction): I4 => STENCIL_ACTIONS[action](before, reference);
  const onPass = nearEnough ? nearEnough.select(act(face.pass), act(face.depthFail)) : act(face.pass);
  return { passed, after: writeMask.select(passed.select(onPass, act(face.fail)), before) };
}

/* The write mask has only eight bits, which makes these wrap. */
const STENCIL_ACTIONS: Record<StencilAction, (stored: I4, reference: I4) => I4> = {
  keep: (stored) => stored,
  zero: () => I4.of(0),
  replace: (_, reference) => reference,
  increment: (stored) => stored.add(1).min(255),
  decrement: (stored) => stored.sub(1).max(0),
  invert: (stored) => stored.not(),
  incrementWrap: (stored) => stored.add(1),
  decrementWrap: (stored) => stored.sub(1),
};
