import { flipSign, signOf } from '../../../wasm/maths.ts';
import { F4, I4 } from '../../../wasm/vectors.ts';

/** The cube face that each lane's direction points at, by the table of OpenGL ES 3.0, section 3.8.10. */
export class CubeFace {
  /** 0 to 5. */
  readonly index: I4;
  private readonly alongX: I4;
  private readonly alongY: I4;
  private readonly sign: I4;

  constructor(direction: readonly F4[]) {
    const [x, y, z] = direction.map((component) => component.abs());
    this.alongX = x.gt(y).and(x.gt(z));
    this.alongY = y.gt(z).andNot(this.alongX);
    const major = this.major(direction);
    // A comparison, because the sign of a NaN differs between processors.
    this.sign = signOf(major.lt(0).asFloat());
    this.index = this.alongX.select(I4.of(0), this.alongY.select(I4.of(2), I4.of(4))).or(this.sign.shrU(31));
  }

  /** A vector's components across the face, up it, and towards it. */
  axes([x, y, z]: readonly F4[]): [F4, F4, F4] {
    const { alongX, alongY, sign } = this;
    return [
      alongY.select(x, flipSign(alongX.select(z.neg(), x), sign)),
      alongY.select(flipSign(z, sign), y.neg()),
      flipSign(this.major([x, y, z]), sign),
    ];
  }

  /** Where the direction meets the face, from 0 to 1. */
  project(direction: readonly F4[]): [F4, F4] {
    const [s, t, depth] = this.axes(direction);
    const scale = F4.of(0.5).div(depth);
    return [s.mul(scale).add(0.5), t.mul(scale).add(0.5)];
  }

  /** How `project` changes when the direction does. */
  projectChange(direction: readonly F4[], change: readonly F4[]): [F4, F4] {
    const [s, t, depth] = this.axes(direction);
    const [ds, dt, dDepth] = this.axes(change);
    const scale = F4.of(0.5).div(depth.mul(depth));
    return [ds.mul(depth).sub(s.mul(dDepth)).mul(scale), dt.mul(depth).sub(t.mul(dDepth)).mul(scale)];
  }

  /** The inverse of `project`, which also reaches past the face's edges. */
  direction(u: F4, v: F4): F4[] {
    const { alongX, alongY, sign } = this;
    const [s, t] = [u.mul(2).sub(1), v.mul(2).sub(1)];
    const major = flipSign(F4.of(1), sign);
    return [
      alongX.select(major, alongY.select(s, flipSign(s, sign))),
      alongY.select(major, t.neg()),
      alongX.select(flipSign(s.neg(), sign), alongY.select(flipSign(t, sign), major)),
    ];
  }

  private major([x, y, z]: readonly F4[]): F4 {
    return this.alongX.select(x, this.alongY.select(y, z));
  }
}
