import { DRAW, GUARD_BAND, OUTSIDE, STATE, SUBPIXELS, THREAD, TRIANGLE, VERTEX } from '../memory/records.ts';
import type { Views } from '../memory/views.ts';
import type { Kernel } from './kernels.ts';
import { reserve } from './pool.ts';

/** A point of a primitive in clip space, as x, y, z, w and then its weight for each of the primitive's vertices. */
type ClipPoint = readonly number[];

/** Turns what the setup kernel cannot take whole (clipped triangles, lines and points) into plain triangles. */
export class Pieces {
  private readonly state: number;
  private readonly binningBytes: number;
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
    this.binningBytes = views.word(this.state + STATE.offset.binningBytes);
    const [x, y] = [this.setting('scaleX'), this.setting('scaleY')];
    const [dx, dy] = [
      this.setting('centreX') - this.setting('guardX'),
      this.setting('centreY') - this.setting('guardY'),
    ];
    this.planes = [1, -1].flatMap((sign) => [
      [0, 0, sign, 1],
      [sign * x, 0, 0, GUARD_BAND + sign * dx],
      [0, sign * y, 0, GUARD_BAND + sign * dy],
    ]);
  }

  /** Whether any part of it was binned. */
  clippedTriangle(vertices: number[]): boolean {
    let polygon = this.clipPoints(vertices);
    for (const plane of this.planes) {
      polygon = polygon.flatMap((point, i, all) => {
        const next = all[(i + 1) % all.length];
        const [here, there] = [distance(plane, point), distance(plane, next)];
        const kept = here >= 0 ? [point] : [];
        return here >= 0 === there >= 0 ? kept : [...kept, crossing(plane, point, next)];
      });
    }
    if (polygon.some((point) => !(point[3] > 0))) return false;
    const [first, ...rest] = polygon.map((point) => this.vertexAt(point, vertices));
    let binned = false;
    for (let i = 1; i < rest.length; i++) {
      const triangle = this.begin(vertices[2]);
      [first, rest[i - 1], rest[i]].forEach((vertex, corner) => this.corner(triangle, corner, vertex, 0, 0));
      if (this.setup.piece(this.thread, this.draw, 1)) binned = true;
    }
    return binned;
  }

  /** A point whose centre is off screen still shows the part that is not, as on most GPUs. */
  point(vertex: number): void {
    if (this.flags(vertex) & OUTSIDE.mustClip) return;
    const size = this.views.float(vertex + VERTEX.bytes + 4 * this.views.word(this.draw + DRAW.offset.varyings));
    const half = Math.round((size * SUBPIXELS) / 2);
    this.parallelogram(vertex, vertex, vertex, half, 0, half);
  }

  line(start: number, end: number): void {
    if (this.flags(start) & this.flags(end) & OUTSIDE.anySide) return;
    let ends = [start, end];
    if ((this.flags(start) | this.flags(end)) & OUTSIDE.mustClip) {
      let points = this.clipPoints(ends);
      for (const plane of this.planes) {
        const [a, b] = points;
        if (!points.some((point) => distance(plane, point) >= 0)) return;
        points = points.map((point) => (distance(plane, point) >= 0 ? point : crossing(plane, a, b)));
      }
      if (points.some((point) => !(point[3] > 0))) return;
      ends = points.map((point) => this.vertexAt(point, [start, end]));
    }
    const { i32 } = this.views;
    const [a, b] = ends;
    const [dx, dy] = [i32[b >>> 2] - i32[a >>> 2], i32[(b >>> 2) + 1] - i32[(a >>> 2) + 1]];
    const half = (this.setting('lineWidth') * SUBPIXELS) / 2;
    if (this.views.word(this.state + STATE.offset.samples) > 1) {
      const scale = half / (Math.sqrt(dx * dx + dy * dy) || 1);
      this.parallelogram(a, b, end, 0, Math.round(-dy * scale), Math.round(dx * scale));
    } else {
      // One pixel for each step along the major axis, as the diamond rule gives away from the ends.
      const level = Math.abs(dx) >= Math.abs(dy);
      this.parallelogram(a, b, end, 0, level ? 0 : Math.round(half), level ? Math.round(half) : 0);
    }
  }

  /** From `a` to `b`, each moved outwards in x by `stretch`, and to both sides by (`sideX`, `sideY`). */
  private parallelogram(a: number, b: number, provoking: number, stretch: number, sideX: number, sideY: number): void {
    for (let side = -1; side <= 1; side += 2) {
      const triangle = this.begin(provoking);
      this.corner(triangle, 0, a, -stretch - sideX, -sideY);
      this.corner(triangle, 1, b, stretch + sideX, sideY);
      this.corner(triangle, 2, side > 0 ? a : b, side * (sideX - stretch), side * sideY);
      this.setup.piece(this.thread, this.draw, 0);
    }
  }

  private begin(provoking: number): number {
    const triangle = reserve(this.views, this.batch, this.thread, this.binningBytes);
    this.views.setWord(triangle + TRIANGLE.offset.provoking, provoking);
    return triangle;
  }

  private corner(triangle: number, corner: number, vertex: number, dx: number, dy: number): void {
    const { i32 } = this.views;
    const [to, from] = [(triangle >>> 2) + 4 * corner, vertex >>> 2];
    i32[to] = i32[from] + dx;
    i32[to + 1] = i32[from + 1] + dy;
    i32[to + 2] = i32[from + 2];
    i32[to + 3] = vertex;
  }

  /** Snapped before the cut, so that what is left of an edge lies where the whole edge would have been drawn. */
  private clipPoints(vertices: number[]): ClipPoint[] {
    return vertices.map((vertex, own) => {
      const part = (name: keyof typeof VERTEX.offset): number => this.views.float(vertex + VERTEX.offset[name]);
      const weights = vertices.map((_, i) => Number(i === own));
      const w = part('clipW');
      const snapped = (along: number, axis: 'X' | 'Y'): number => {
        const [scale, centre, steps] = [
          this.setting(`scale${axis}`),
          this.setting(`centre${axis}`),
          this.setting('snapScale'),
        ];
        const result = ((Math.round(((along / w) * scale + centre) * steps) / steps - centre) / scale) * w;
        return Number.isFinite(result) ? result : along;
      };
      return [snapped(part('clipX'), 'X'), snapped(part('clipY'), 'Y'), part('clipZ'), w, ...weights];
    });
  }

  /** The vertex at a point: one of the primitive's own, so that edges shared with neighbours stay shut, or a new one. */
  private vertexAt([x, y, z, w, ...weights]: ClipPoint, vertices: number[]): number {
    const own = vertices[weights.indexOf(1)];
    if (own && !(this.flags(own) & OUTSIDE.mustClip)) return own;

    const { views } = this;
    const bytes = views.word(this.draw + DRAW.offset.vertexBytes);
    const vertex = reserve(views, this.batch, this.thread, bytes);
    views.setWord(this.thread + THREAD.offset.cursor, vertex + bytes);
    const snap = (pixels: number, guard: number): number => {
      const guarded = Math.min(Math.max(pixels, guard - GUARD_BAND), guard + GUARD_BAND);
      return Math.round(guarded * this.setting('snapScale')) * views.word(this.state + STATE.offset.snapStep);
    };
    VERTEX.write(views, vertex, {
      x: snap((x / w) * this.setting('scaleX') + this.setting('centreX'), this.setting('guardX')),
      y: snap((y / w) * this.setting('scaleY') + this.setting('centreY'), this.setting('guardY')),
      z: Math.max((z / w) * this.setting('scaleZ') + this.setting('centreZ'), 0),
      clipW: w,
    });
    for (let offset = VERTEX.bytes; offset < bytes; offset += 4) {
      const sum = vertices.reduce((total, source, i) => total + weights[i] * views.float(source + offset), 0);
      views.f32[(vertex + offset) >>> 2] = sum;
    }
    return vertex;
  }

  private flags(vertex: number): number {
    return this.views.word(vertex + VERTEX.offset.flags);
  }

  private setting(name: keyof typeof STATE.offset): number {
    return this.views.float(this.state + STATE.offset[name]);
  }
}

function distance([a, b, c, d]: number[], [x, y, z, w]: ClipPoint): number {
  return a * x + b * y + c * z + d * w;
}

/** Always measured from the inside, so that two triangles cut their shared edge at the same point. */
function crossing(plane: number[], a: ClipPoint, b: ClipPoint): ClipPoint {
  const [inside, outside] = distance(plane, a) >= 0 ? [a, b] : [b, a];
  const t = distance(plane, inside) / (distance(plane, inside) - distance(plane, outside));
  return inside.map((value, i) => value + (outside[i] - value) * t);
}
