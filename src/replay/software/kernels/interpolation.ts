import type { Builtin, BuiltinName, Input } from '../../../shader/ir.ts';
import type { VaryingInfo } from '../../../shader/program.ts';
import { I32 } from '../../../wasm/scalars.ts';
import type { At } from '../../../wasm/struct.ts';
import { F4, I4 } from '../../../wasm/vectors.ts';
import { QUADS_ACROSS, SCRATCH, SUBPIXELS, THREAD, VERTEX, type STATE, type TRIANGLE } from '../memory/records.ts';
import { gradientAt, sampleDepthOffsets, TriangleShape, type Gradient, type TestVariant } from './depth-stencil.ts';
import { LANE_X, LANE_Y, SAMPLE_POSITIONS } from './samples.ts';
import { coverageMask } from './tally.ts';

/* Words of the thread's `gradients`. Each gradient takes three; then come three runs of varyings. */
const ORIGIN = 0;
const GRADIENTS = { weightB: 2, weightC: 5, inverseW: 8, depth: 11 };
const CORNER_W = 14;
const VARYINGS = 16;

type Point = readonly [F4, F4];

/** The inputs of a fragment shader. What depends only on the triangle is kept until the triangle changes. */
export class Interpolation {
  private readonly scratch: At<typeof SCRATCH>;
  private readonly run: number;

  constructor(
    private readonly varyings: readonly VaryingInfo[],
    private readonly variant: TestVariant & { readonly points: boolean },
    thread: I32,
  ) {
    this.scratch = SCRATCH.at(thread);
    this.run = 4 * Math.ceil(varyings.length / 4);
  }

  /** Keeps each varying at the first corner and its change to the other two, and the planes that weigh those. */
  enter(triangle: At<typeof TRIANGLE>, state: At<typeof STATE>): void {
    const { scratch, run } = this;
    const shape = new TriangleShape(triangle);
    const vertices = shape.corners.map((corner) => corner.lane(3));
    const w = I4.gather([...vertices, vertices[0]], VERTEX.offset.clipW).asFloat();
    const inverseW = F4.of(1).div(w);
    const [a, b, c] = [0, 1, 2].map((corner) => inverseW.broadcast(corner));
    const zero = F4.of(0);
    const keep = (word: number, ...values: F4[]): void =>
      values.forEach((value, i) => scratch.setFromLane('gradients', value, word + i));
    const keepGradient = (word: number, { start, perX, perY }: Gradient): void => keep(word, start, perX, perY);
    keep(CORNER_W, w.broadcast(1), w.broadcast(2));
    keep(ORIGIN, shape.originX, shape.originY);
    keepGradient(GRADIENTS.weightB, shape.gradient([zero, b, zero]));
    keepGradient(GRADIENTS.weightC, shape.gradient([zero, zero, c]));
    keepGradient(GRADIENTS.inverseW, shape.gradient([a, b, c]));
    keepGradient(GRADIENTS.depth, shape.depth(this.variant, state));
    for (let i = 0; i < run && !this.variant.points; i += 4) {
      const [atA, atB, atC] = vertices.map((vertex) => F4.load(vertex, VERTEX.bytes + 4 * i));
      [atA, atB.sub(atA), atC.sub(atA)].forEach((values, k) =>
        scratch.set('gradients', values, VARYINGS + k * run + i),
      );
    }
  }

  /** Bit for bit what the early tests would use. */
  sampleDepths(index: I32): F4[] {
    const depth = this.gradient(GRADIENTS.depth);
    const centre = gradientAt(depth, ...this.fromOrigin(this.pixels(index)));
    return sampleDepthOffsets(depth, this.variant.samples).map((offset) => (offset ? centre.add(offset) : centre));
  }

  /** `sample` is the one being shaded, if the shader runs once for each. */
  inputs(
    triangle: At<typeof TRIANGLE>,
    index: I32,
    coverage: I32,
    sample?: I32,
  ): (value: Input | Builtin, args: I4[]) => I4 {
    const { run, varyings, variant } = this;
    const { samples } = variant;
    const pixel = this.pixels(index);
    const centre = this.fromOrigin(pixel);
    const masks = SAMPLE_POSITIONS[samples].map((_, i) =>
      sample ? I4.splat(sample).eq(i) : coverageMask(coverage, i),
    );
    const toCentroid = samples > 1 ? meanOffset(masks) : undefined;
    const toSample = sample && toCentroid;
    const moved = (point: Point, by: Point | undefined): Point =>
      by ? [point[0].add(by[0]), point[1].add(by[1])] : point;
    const weights = {
      centre: this.weightsAt(centre),
      centroid: this.weightsAt(moved(centre, toCentroid)),
      sample: this.weightsAt(moved(centre, toSample)),
    };
    const provoking = VERTEX.at(triangle.int('provoking'));
    const ofVertex = (slot: number): I4 => I4.loadSplat(provoking.address, VERTEX.bytes + 4 * slot);
    const acrossPoint = (axis: 0 | 1): F4 => {
      const middle = provoking
        .ints(axis ? 'y' : 'x')
        .toFloat()
        .mul(1 / SUBPIXELS);
      return pixel[axis].sub(middle).div(ofVertex(varyings.length).asFloat());
    };

    const builtins: Partial<Record<BuiltinName, () => I4 | F4>> = {
      fragCoordX: () => moved(pixel, toSample)[0],
      fragCoordY: () => moved(pixel, toSample)[1],
      fragCoordZ: () => gradientAt(this.gradient(GRADIENTS.depth), ...moved(centre, toSample)),
      fragCoordW: () => gradientAt(this.gradient(GRADIENTS.inverseW), ...moved(centre, toSample)),
      frontFacing: () => triangle.ints('inverseArea').gt(-1),
      pointCoordX: () => (variant.points ? acrossPoint(0).add(0.5) : F4.of(0)),
      pointCoordY: () => (variant.points ? F4.of(0.5).sub(acrossPoint(1)) : F4.of(0)),
      sampleId: () => (sample ? I4.splat(sample) : I4.of(0)),
      samplePositionX: () => toSample?.[0].add(0.5) ?? F4.of(0.5),
      samplePositionY: () => toSample?.[1].add(0.5) ?? F4.of(0.5),
      sampleMask: () => masks.map((mask, i) => mask.and(1 << i)).reduce((a, b) => a.or(b)),
      sampleCount: () => I4.of(samples),
      centroidX: () => toCentroid?.[0] ?? F4.of(0),
      centroidY: () => toCentroid?.[1] ?? F4.of(0),
    };
    const varying = ({ slot }: Input, [x, y]: I4[]): I4 | F4 => {
      const { interpolation, at } = varyings[slot];
      if (interpolation === 'flat' || variant.points) return ofVertex(slot);
      const [toB, toC] = (x ? this.weightsAt(moved(centre, [x.asFloat(), y.asFloat()])) : weights[at])[interpolation];
      const word = VARYINGS + slot;
      return this.kept(word)
        .add(this.kept(word + run).mul(toB))
        .add(this.kept(word + 2 * run).mul(toC));
    };
    return (value, args) =>
      new I4((value.op === 'builtin' ? (builtins[value.name]?.() ?? I4.of(0)) : varying(value, args)).slot);
  }

  /** The shares of the second and third corners. Those that no varying uses are dead code. */
  private weightsAt(point: Point): Record<'smooth' | 'noperspective', F4[]> {
    const at = (word: number): F4 => gradientAt(this.gradient(word), ...point);
    const overW = [at(GRADIENTS.weightB), at(GRADIENTS.weightC)];
    const w = F4.of(1).div(at(GRADIENTS.inverseW));
    return {
      smooth: overW.map((weight) => weight.mul(w)),
      noperspective: overW.map((weight, i) => weight.mul(this.kept(CORNER_W + i))),
    };
  }

  private pixels(index: I32): Point {
    const thread = THREAD.at(this.scratch.address);
    const centres = (corner: I32, lanes: number[]): F4 => I4.splat(corner).add(I4.of(lanes)).toFloat().add(0.5);
    return [
      centres(thread.int('tileX').add(index.and(QUADS_ACROSS - 1).shl(1)), LANE_X),
      centres(thread.int('tileY').add(index.shrU(Math.log2(QUADS_ACROSS)).shl(1)), LANE_Y),
    ];
  }

  private fromOrigin([x, y]: Point): Point {
    return [x.sub(this.kept(ORIGIN)), y.sub(this.kept(ORIGIN + 1))];
  }

  private gradient(word: number): Gradient {
    return { start: this.kept(word), perX: this.kept(word + 1), perY: this.kept(word + 2) };
  }

  private kept(word: number): F4 {
    return this.scratch.floats('gradients', word);
  }
}

/** From a pixel's centre to the mean of those of its four samples that the masks have. */
function meanOffset(masks: readonly I4[]): Point {
  const eighths = masks
    .reduce((total, mask) => total.sub(mask), I4.of(0))
    .max(1)
    .shl(3)
    .toFloat();
  const along = (axis: 0 | 1): F4 =>
    masks
      .map((mask, sample) => mask.and(SAMPLE_POSITIONS[4][sample][axis] - 4))
      .reduce((a, b) => a.add(b))
      .toFloat()
      .div(eighths);
  return [along(0), along(1)];
}
