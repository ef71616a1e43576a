import type { Builtin, Input } from '../../../shader/ir.ts';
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
const VARYINGS = 16;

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
    const inverseW = F4.of(1).div(I4.gather([...vertices, vertices[0]], VERTEX.offset.clipW).asFloat());
    const [a, b, c] = [0, 1, 2].map((corner) => inverseW.broadcast(corner));
    const zero = F4.of(0);
    const keep = (word: number, ...values: F4[]): void =>
      values.forEach((value, i) => scratch.setFromLane('gradients', value, word + i));
    const keepGradient = (word: number, { start, perX, perY }: Gradient): void => keep(word, start, perX, perY);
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

  quad(triangle: At<typeof TRIANGLE>, index: I32, coverage: I32): QuadInputs {
    const { scratch, run, varyings, variant } = this;
    const kept = (word: number): F4 => scratch.floats('gradients', word);
    const gradient = (word: number): Gradient => ({ start: kept(word), perX: kept(word + 1), perY: kept(word + 2) });
    const thread = THREAD.at(scratch.address);
    const centres = (corner: I32, lanes: number[]): F4 => I4.splat(corner).add(I4.of(lanes)).toFloat().add(0.5);
    const pixelX = centres(thread.int('tileX').add(index.and(QUADS_ACROSS - 1).shl(1)), LANE_X);
    const pixelY = centres(thread.int('tileY').add(index.shrU(Math.log2(QUADS_ACROSS)).shl(1)), LANE_Y);
    const [x, y] = [pixelX.sub(kept(ORIGIN)), pixelY.sub(kept(ORIGIN + 1))];

    const weightsAt = (atX: F4, atY: F4): F4[] => {
      const w = F4.of(1).div(gradientAt(gradient(GRADIENTS.inverseW), atX, atY));
      return [GRADIENTS.weightB, GRADIENTS.weightC].map((word) => gradientAt(gradient(word), atX, atY).mul(w));
    };
    const smooth = weightsAt(x, y);
    const moves = variant.samples > 1 && varyings.some(({ interpolation }) => interpolation === 'centroid');
    const centroid = moves ? weightsAt(x.add(centroidShift(coverage, 0)), y.add(centroidShift(coverage, 1))) : smooth;
    const depth = gradient(GRADIENTS.depth);
    const provoking = VERTEX.at(triangle.int('provoking'));
    const ofVertex = (slot: number): I4 => I4.loadSplat(provoking.address, VERTEX.bytes + 4 * slot);
    const acrossPoint = (pixel: F4, axis: 'x' | 'y'): F4 =>
      pixel
        .sub(
          provoking
            .ints(axis)
            .toFloat()
            .mul(1 / SUBPIXELS),
        )
        .div(ofVertex(varyings.length).asFloat());

    const builtin = ({ name }: Builtin): I4 | F4 => {
      if (name === 'fragCoordX') return pixelX;
      if (name === 'fragCoordY') return pixelY;
      if (name === 'fragCoordZ') return gradientAt(depth, x, y);
      if (name === 'fragCoordW') return gradientAt(gradient(GRADIENTS.inverseW), x, y);
      if (name === 'frontFacing') return triangle.ints('inverseArea').gt(-1);
      if (!variant.points) return I4.of(0);
      return name === 'pointCoordX' ? acrossPoint(pixelX, 'x').add(0.5) : F4.of(0.5).sub(acrossPoint(pixelY, 'y'));
    };
    const varying = ({ slot }: Input): I4 | F4 => {
      const { interpolation } = varyings[slot];
      if (interpolation === 'flat' || variant.points) return ofVertex(slot);
      const [toB, toC] = interpolation === 'centroid' ? centroid : smooth;
      const word = VARYINGS + slot;
      return kept(word)
        .add(kept(word + run).mul(toB))
        .add(kept(word + 2 * run).mul(toC));
    };
    return {
      input: (value) => new I4((value.op === 'builtin' ? builtin(value) : varying(value)).slot),
      sampleDepths: () => {
        const centre = gradientAt(depth, x, y);
        return sampleDepthOffsets(depth, variant.samples).map((offset) => (offset ? centre.add(offset) : centre));
      },
    };
  }
}

export interface QuadInputs {
  input(value: Input | Builtin): I4;
  /** Bit for bit what the early tests would use. */
  sampleDepths(): F4[];
}

/** From a pixel's centre to the mean of its covered samples. */
function centroidShift(coverage: I32, axis: 0 | 1): F4 {
  const masks = SAMPLE_POSITIONS[4].map((_, sample) => coverageMask(coverage, sample));
  const eighths = masks
    .map((mask, sample) => mask.and(SAMPLE_POSITIONS[4][sample][axis] - 4))
    .reduce((a, b) => a.add(b));
  const covered = masks.reduce((total, mask) => total.sub(mask), I4.of(0));
  return eighths.toFloat().div(covered.max(1).shl(3).toFloat());
}
