import { DRAW, GUARD_BAND, OUTSIDE, STATE, THREAD, TRIANGLE, VERTEX } from '../memory/records.ts';
import type { Views } from '../memory/views.ts';
import type { Kernel } from './kernels.ts';
import { reserve } from './pool.ts';

/** A point of a primitive in clip space, as x, y, z, w and then its weight for each of the primitive's vertices. */
type ClipPoint = readonly number[];

const NO_POSITION = [0, 0, 0, 0];

/** One axis of the viewport. */
class Axis {
  constructor(
    readonly scale: number,
    readonly centre: number,
    readonly guard: number,
    private readonly snapScale: number,
    private readonly snapStep: number,
  ) {}

  pixels(along: number, w: number): number {
    return (along / w) * this.scale + this.centre;
  }

  subpixels(pixels: number): number {
    return Math.round(pixels * this.snapScale) * this.snapStep;
  }

  /** The clip coordinate that lands exactly on the grid, where there is one. */
  snapped(along: number, w: number): number {
    const pixels = Math.round(this.pixels(along, w) * this.snapScale) / this.snapScale;
    const result = ((pixels - this.centre) / this.scale) * w;
    return Number.isFinite(result) ? result : along;
  }
}

/** Turns what the setup kernel cannot take whole (clipped triangles, lines and points) into plain triangles. */
export class Pieces {
  private readonly state: number;
  private readonly binningBytes: number;
  private readonly x: Axis;
  private readonly y: Axis;
  /** A point is inside where its dot product with each is not negative. */
  private readonly planes: number[][];

  constructor(
    private readonly views: Views,
    private readonly setup: Kernel,
    private readonly batch: number,
    private readonly thread: number,
    private readonly draw: number,
  ) {
    this.state = views.word(draw + DRAW.offset.state);
    this.binningBytes = this.integer('binningBytes');
    const grid = [this.setting('snapScale'), this.integer('snapStep')] as const;
    const x = (this.x = new Axis(this.setting('scaleX'), this.setting('centreX'), this.setting('guardX'), ...grid));
    const y = (this.y = new Axis(this.setting('scaleY'), this.setting('centreY'), this.setting('guardY'), ...grid));
    const depthPlanes = [
      [0, 0, 1, -this.setting('nearClip')],
      [0, 0, -1, 1],
    ];
    const guardPlanes = [1, -1].flatMap((sign) => [
      [sign * x.scale, 0, 0, GUARD_BAND + sign * (x.centre - x.guard)],
      [0, sign * y.scale, 0, GUARD_BAND + sign * (y.centre - y.guard)],
    ]);
    this.planes = this.integer('clipsDepth') ? [...depthPlanes, ...guardPlanes] : guardPlanes;
  }

  /** Whether any part of it was binned. */
  clippedTriangle(vertices: number[]): boolean {
    const [first, ...rest] = this.clip(vertices);
    const { i32 } = this.views;
    let binned = false;
    for (let i = 1; i < rest.length; i++) {
      const triangle = this.begin(this.provoking(vertices[0], vertices[2]));
      [first, rest[i - 1], rest[i]].forEach((vertex, corner) =>
        this.corner(triangle, corner, vertex, i32[vertex >>> 2], i32[(vertex >>> 2) + 1]),
      );
      if (this.setup.piece(this.thread, this.draw, 1)) binned = true;
    }
    return binned;
  }

  /** Draws a triangle's edges, and says whether it faced a way that is not culled. */
  outline(vertices: number[]): boolean {
    if (vertices.reduce((all, vertex) => all & this.flags(vertex), OUTSIDE.anySide)) return false;
    const corners = vertices.some((vertex) => this.flags(vertex) & OUTSIDE.mustClip) ? this.clip(vertices) : vertices;
    const edges = corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
    const area = edges.reduce(
      (sum, [a, b]) => sum + this.windowX(a) * this.windowY(b) - this.windowX(b) * this.windowY(a),
      0,
    );
    const back = Number(area < 0) ^ this.integer('clockwise');
    if (edges.length === 0 || (this.integer('cull') >> back) & 1) return false;
    for (const [a, b] of edges) this.segment(a, b, this.provoking(vertices[0], vertices[2]));
    return true;
  }

  /** The vertices of what is left of a triangle. */
  private clip(vertices: number[]): number[] {
    // Snapped before the cut, so that what is left of an edge lies where the whole edge would have been drawn.
    let polygon: ClipPoint[] = this.clipPoints(vertices).map(([x, y, z, w, ...weights]) => [
      this.x.snapped(x, w),
      this.y.snapped(y, w),
      z,
      w,
      ...weights,
    ]);
    for (const plane of this.planesFor(vertices)) {
      polygon = polygon.flatMap((point, i, all) => {
        const next = all[(i + 1) % all.length];
        const kept = isInside(plane, point) ? [point] : [];
        return isInside(plane, point) === isInside(plane, next) ? kept : [...kept, crossing(plane, point, next)];
      });
    }
    return polygon.every(isInFront) ? polygon.map((point) => this.vertexAt(point, vertices)) : [];
  }

  /** A point whose centre is off screen still shows the part that is not, as on most GPUs. */
  point(vertex: number): void {
    if (this.flags(vertex) & (OUTSIDE.mustClip | OUTSIDE.anyCull)) return;
    const half = this.views.float(vertex + VERTEX.bytes + 4 * this.views.word(this.draw + DRAW.offset.varyings)) / 2;
    this.parallelogram(vertex, vertex, vertex, half, 0, half);
  }

  line(start: number, end: number): void {
    if (this.flags(start) & this.flags(end) & OUTSIDE.anySide) return;
    let [a, b] = [start, end];
    if ((this.flags(start) | this.flags(end)) & OUTSIDE.mustClip) {
      let points = this.clipPoints([start, end]);
      for (const plane of this.planesFor([start, end])) {
        if (!points.some((point) => isInside(plane, point))) return;
        points = points.map((point, _, [p, q]) => (isInside(plane, point) ? point : crossing(plane, p, q)));
      }
      if (!points.every(isInFront)) return;
      [a, b] = points.map((point) => this.vertexAt(point, [start, end]));
    }
    this.segment(a, b, this.provoking(start, end));
  }

  private segment(a: number, b: number, provoking: number): void {
    const [dx, dy] = [this.windowX(b) - this.windowX(a), this.windowY(b) - this.windowY(a)];
    const half = this.setting('lineWidth') / 2;
    if (this.integer('samples') > 1) {
      const scale = half / (Math.sqrt(dx * dx + dy * dy) || 1);
      this.parallelogram(a, b, provoking, 0, -dy * scale, dx * scale);
    } else {
      // One pixel for each step along the major axis, as the diamond rule gives away from the ends.
      const isLevel = Math.abs(dx) >= Math.abs(dy);
      this.parallelogram(a, b, provoking, 0, isLevel ? 0 : half, isLevel ? half : 0);
    }
  }

  /** From `a` to `b`, each moved outwards in x by `stretch`, and to both sides by (`sideX`, `sideY`) pixels. */
  private parallelogram(a: number, b: number, provoking: number, stretch: number, sideX: number, sideY: number): void {
    const { x, y } = this;
    const [ax, ay, bx, by] = [this.windowX(a) - stretch, this.windowY(a), this.windowX(b) + stretch, this.windowY(b)];
    for (let half = 0; half < 2; half++) {
      const triangle = this.begin(provoking);
      this.corner(triangle, 0, a, x.subpixels(ax - sideX), y.subpixels(ay - sideY));
      this.corner(triangle, 1, b, x.subpixels(bx + sideX), y.subpixels(by + sideY));
      if (half === 0) this.corner(triangle, 2, a, x.subpixels(ax + sideX), y.subpixels(ay + sideY));
      else this.corner(triangle, 2, b, x.subpixels(bx - sideX), y.subpixels(by - sideY));
      this.setup.piece(this.thread, this.draw, 0);
    }
  }

  private begin(provoking: number): number {
    const triangle = reserve(this.views, this.batch, this.thread, this.binningBytes);
    this.views.setWord(triangle + TRIANGLE.offset.provoking, provoking);
    return triangle;
  }

  private corner(triangle: number, corner: number, vertex: number, x: number, y: number): void {
    const { i32 } = this.views;
    const word = (triangle >>> 2) + 4 * corner;
    i32[word] = x;
    i32[word + 1] = y;
    i32[word + 2] = i32[(vertex + VERTEX.offset.z) >>> 2];
    i32[word + 3] = vertex;
  }

  /** A clip distance is a plane through the weights. */
  private planesFor(vertices: number[]): number[][] {
    const { views, draw } = this;
    const first = VERTEX.bytes + 4 * views.word(draw + DRAW.offset.firstDistance);
    const own = Array.from({ length: views.word(draw + DRAW.offset.distances) }, (_, i) => [
      ...NO_POSITION,
      ...vertices.map((vertex) => views.float(vertex + first + 4 * i)),
    ]);
    return [...this.planes, ...own];
  }

  private provoking(first: number, last: number): number {
    return this.integer('firstProvokes') ? first : last;
  }

  private clipPoints(vertices: number[]): ClipPoint[] {
    return vertices.map((vertex, own) => [
      ...[0, 4, 8, 12].map((offset) => this.views.float(vertex + VERTEX.offset.clipX + offset)),
      ...vertices.map((_, i) => Number(i === own)),
    ]);
  }

  /** The vertex at a point: one of the primitive's own, so that edges shared with neighbours stay shut, or a new one. */
  private vertexAt([x, y, z, w, ...weights]: ClipPoint, vertices: number[]): number {
    const own = vertices[weights.indexOf(1)];
    if (own && !(this.flags(own) & OUTSIDE.mustClip)) return own;

    const { views } = this;
    const bytes = views.word(this.draw + DRAW.offset.vertexBytes);
    const vertex = reserve(views, this.batch, this.thread, bytes);
    views.setWord(this.thread + THREAD.offset.cursor, vertex + bytes);
    const guarded = (axis: Axis, along: number): number =>
      axis.subpixels(Math.min(Math.max(axis.pixels(along, w), axis.guard - GUARD_BAND), axis.guard + GUARD_BAND));
    VERTEX.write(views, vertex, {
      x: guarded(this.x, x),
      y: guarded(this.y, y),
      z: (z / w) * this.setting('scaleZ') + this.setting('centreZ'),
      flags: 0,
      clipX: x,
      clipY: y,
      clipW: w,
    });
    // What is linear on the screen weighs each vertex by its w as well.
    const onScreen = weights.map((weight, i) => (weight * views.float(vertices[i] + VERTEX.offset.clipW)) / w);
    const linear = views.word(this.draw + DRAW.offset.screenLinear);
    for (let word = 0; word < views.word(this.draw + DRAW.offset.varyings); word++) {
      const offset = VERTEX.bytes + 4 * word;
      const shares = linear && views.word(linear + 4 * word) ? onScreen : weights;
      views.f32[(vertex + offset) >>> 2] = vertices.reduce(
        (sum, from, i) => sum + shares[i] * views.float(from + offset),
        0,
      );
    }
    return vertex;
  }

  private windowX(vertex: number): number {
    return this.x.pixels(
      this.views.float(vertex + VERTEX.offset.clipX),
      this.views.float(vertex + VERTEX.offset.clipW),
    );
  }

  private windowY(vertex: number): number {
    return this.y.pixels(
      this.views.float(vertex + VERTEX.offset.clipY),
      this.views.float(vertex + VERTEX.offset.clipW),
    );
  }

  private flags(vertex: number): number {
    return this.views.word(vertex + VERTEX.offset.flags);
  }

  private integer(name: keyof typeof STATE.offset): number {
    return this.views.word(this.state + STATE.offset[name]);
  }

  private setting(name: keyof typeof STATE.offset): number {
    return this.views.float(this.state + STATE.offset[name]);
  }
}

function distance(plane: number[], point: ClipPoint): number {
  let sum = 0;
  for (let i = 0; i < plane.length; i++) sum += plane[i] * point[i];
  return sum;
}

/** False for a point that is not a number. */
function isInside(plane: number[], point: ClipPoint): boolean {
  return distance(plane, point) >= 0;
}

function isInFront(point: ClipPoint): boolean {
  return point[3] > 0 && point.every(Number.isFinite);
}

/** Always measured from the inside, so that two triangles cut their shared edge at the same point. */
function crossing(plane: number[], a: ClipPoint, b: ClipPoint): ClipPoint {
  const [inside, outside] = isInside(plane, a) ? [a, b] : [b, a];
  const t = distance(plane, inside) / (distance(plane, inside) - distance(plane, outside));
  return inside.map((value, i) => value + (outside[i] - value) * t);
}
