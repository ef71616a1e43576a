import type { Comparison, Wrap } from '../../../frame/state.ts';
import type { TextureKind } from '../../../shader/program.ts';
import { either } from '../../../wasm/control.ts';
import { clamp, fract, mix, roundSmall } from '../../../wasm/maths.ts';
import type { At } from '../../../wasm/struct.ts';
import { F4, gatherWords, I4, transpose } from '../../../wasm/vectors.ts';
import type { Encoding } from '../memory/plane-format.ts';
import { LEVEL } from '../memory/records.ts';
import { CubeFace } from './cube.ts';
import { compare, decodeTexels, fromUnit15 } from './texels.ts';

/* Reading one mip level. */

export type Level = At<typeof LEVEL>;

export interface TexelLayout {
  readonly encoding: Encoding;
  readonly words: number;
  readonly integer: boolean;
}

export interface Filtering extends TexelLayout {
  readonly kind: TextureKind;
  readonly wrap: readonly Wrap[];
  readonly compare: Comparison | undefined;
  readonly offset: readonly number[];
}

export interface TexturePoint {
  /** From 0 to 1, except that an array's third is its layer. */
  readonly coordinates: readonly F4[];
  readonly face?: CubeFace;
  /** What a shadow sampler compares with. */
  readonly reference?: F4;
}

/** Two neighbouring texels along an axis, and the second's share. */
interface Span {
  readonly first: I4;
  readonly second: I4;
  readonly weight: F4;
}

export function zeros(count: number): I4[] {
  return Array.from({ length: count }, () => I4.of(0));
}

export function mixChannels(a: readonly I4[], b: readonly I4[], weight: F4): I4[] {
  return a.map((channel, i) => mix(channel.asFloat(), b[i].asFloat(), weight).bits());
}

export function texelAddress(layout: TexelLayout, level: Level, base: I4, x: I4, y: I4): I4 {
  return base.add(y.mul(level.ints('pitch'))).add(x.shl(Math.log2(4 * layout.words)));
}

export function readTexels(layout: TexelLayout, addresses: I4): I4[] {
  return decodeTexels(layout, gatherWords(addresses.lanes(), layout.words));
}

/** `skip` moves the whole read on by so many bytes, to another sample or slice. */
export function filterLevel(how: Filtering, linear: boolean, level: Level, point: TexturePoint, skip?: I4): I4[] {
  const wrapped = point.coordinates.map((coordinate, axis) => {
    const offset = how.offset[axis] ?? 0;
    const moved = offset === 0 ? coordinate : coordinate.add(F4.of(offset).div(level.floats('size', axis)));
    return fold(moved, how.wrap[axis]);
  });
  const slice = (z: I4): I4 => level.ints('faces').add(z.mul(level.ints('slice')));
  const read = (base: I4): I4[] => {
    if (linear) return bilinear(how, level, base, wrapped, point);
    const [x, y] = [0, 1].map((axis) => nearest(level, axis, wrapped[axis]));
    return shadowed(how, readTexels(how, texelAddress(how, level, base, x, y)), point);
  };

  if (point.face) return read(faceBase(level, point.face));
  if (how.kind === '2d') return read(skip ? level.ints('faces').add(skip) : level.ints('faces'));
  if (how.kind === 'array') {
    const layer = clamp(point.coordinates[2], 0, level.floats('size', 2).sub(1));
    return read(slice(roundSmall(layer)));
  }
  if (!linear) return read(slice(nearest(level, 2, wrapped[2])));
  const { first, second, weight } = span(level, 2, wrapped[2], how.wrap[2]);
  return mixChannels(read(slice(first)), read(slice(second)), weight);
}

function fold(coordinate: F4, wrap: Wrap): F4 {
  switch (wrap) {
    case 'repeat':
      return fract(coordinate);
    case 'clamp':
      return clamp(coordinate, 0, 1);
    case 'mirror':
      return F4.of(1).sub(fract(coordinate.mul(0.5)).mul(2).sub(1).abs());
    case 'mirrorOnce':
      return clamp(coordinate.abs(), 0, 1);
  }
}

/* The unsigned minimum also keeps whatever a NaN turns into within the image. */

function nearest(level: Level, axis: number, coordinate: F4): I4 {
  return roundSmall(coordinate.mul(level.floats('size', axis)).floor()).minU(level.ints('last', axis));
}

function span(level: Level, axis: number, coordinate: F4, wrap: Wrap): Span & { readonly start: F4 } {
  const position = coordinate.mul(level.floats('size', axis)).sub(0.5);
  const start = position.floor();
  const last = level.ints('last', axis);
  const index = roundSmall(start);
  const weight = position.sub(start);
  const next = index.add(1);
  if (wrap === 'repeat') return { start, weight, first: index.minU(last), second: next.and(next.leU(last)) };
  return { start, weight, first: index.max(0).minU(last), second: next.minU(last) };
}

function faceBase(level: Level, face: CubeFace): I4 {
  return I4.gather(I4.splat(level.address).add(face.index.shl(2)).lanes(), LEVEL.offset.faces);
}

function shadowed(how: Filtering, channels: I4[], { reference }: TexturePoint): I4[] {
  if (!how.compare || !reference) return channels;
  return [compare(how.compare, reference, channels[0].asFloat()).and(F4.of(1).bits()), ...channels.slice(1)];
}

function bilinear(how: Filtering, level: Level, base: I4, coordinates: readonly F4[], point: TexturePoint): I4[] {
  const [across, up] = [0, 1].map((axis) => span(level, axis, coordinates[axis], how.wrap[axis]));
  const within = (): I4[] =>
    [up.first, up.second].flatMap((y) => {
      const row = base.add(y.mul(level.ints('pitch')));
      return [across.first, across.second].map((x) => row.add(x.shl(Math.log2(4 * how.words))));
    });
  const { face } = point;
  let taps: I4[];
  if (face) {
    const atEdge = across.first.eq(across.second).or(up.first.eq(up.second));
    taps = either(atEdge.any(), zeros(4), () => aroundCube(how, level, face, across.start, up.start), within);
  } else taps = within();

  if (how.encoding === 'words') return blendWholeTexels(taps, across.weight, up.weight);
  const texels = gatherTaps(how, taps);
  if (how.encoding !== 'word') return blendPairs(how.encoding, texels, across.weight, up.weight);
  const [a, b, c, d] = texels.map((words) => shadowed(how, words, point));
  return decodeTexels(how, mixChannels(mixChannels(a, b, across.weight), mixChannels(c, d, across.weight), up.weight));
}

/** Taps that fall off a face are found again by direction, which lands them on its neighbour. */
function aroundCube(how: Filtering, level: Level, face: CubeFace, x: F4, y: F4): I4[] {
  const size = level.floats('size');
  return [0, 1, 2, 3].map((tap) => {
    const direction = face.direction(x.add(0.5 + (tap & 1)).div(size), y.add(0.5 + (tap >> 1)).div(size));
    const neighbour = new CubeFace(direction);
    const [column, row] = neighbour.project(direction).map((u, axis) => nearest(level, axis, clamp(u, 0, 1)));
    return texelAddress(how, level, faceBase(level, neighbour), column, row);
  });
}

/** The words of each of four taps. Unless a row wraps, its two texels come in one load. */
function gatherTaps({ words }: TexelLayout, taps: readonly I4[]): I4[][] {
  const sideBySide = taps[1]
    .sub(taps[0])
    .eq(4 * words)
    .and(taps[3].sub(taps[2]).eq(4 * words));
  const all = either(
    sideBySide.all(),
    zeros(4 * words),
    () => [taps[0], taps[2]].flatMap((tap) => gatherWords(tap.lanes(), 2 * words)),
    () => taps.flatMap((tap) => gatherWords(tap.lanes(), words)),
  );
  return taps.map((_, tap) => all.slice(tap * words, (tap + 1) * words));
}

/** Filters two channels at a time, in 16-bit lanes. */
function blendPairs(encoding: Encoding, texels: I4[][], across: F4, up: F4): I4[] {
  const [acrossPair, upPair] = [across, up].map((weight) => {
    const fraction = roundSmall(weight.mul(32767));
    return fraction.or(fraction.shl(16));
  });
  const step = (a: I4, b: I4, weight: I4): I4 => a.addPairs(b.subPairs(a).scalePairs(weight));
  const pairs = texels.map((words) =>
    encoding === 'bytes' ? [words[0].shl(7).and(0x7f807f80), words[0].shrU(1).and(0x7f807f80)] : words,
  );
  const [first, second] = [0, 1].map((i) => {
    const [a, b, c, d] = pairs.map((pair) => pair[i]);
    const blended = step(step(a, b, acrossPair), step(c, d, acrossPair), upPair);
    return [blended.and(0xffff), blended.shrU(16)].map(fromUnit15);
  });
  return encoding === 'bytes' ? [first[0], second[0], first[1], second[1]] : [...first, ...second];
}

/** A float texel is one vector, so each lane is filtered whole and the results are turned round once. */
function blendWholeTexels(taps: readonly I4[], across: F4, up: F4): I4[] {
  const colors = [0, 1, 2, 3].map((lane) => {
    const [a, b, c, d] = taps.map((tap) => F4.load(tap.lane(lane)));
    const weight = across.broadcast(lane);
    return mix(mix(a, b, weight), mix(c, d, weight), up.broadcast(lane)).bits();
  });
  return transpose(colors);
}
