import type { SamplerState } from '../../../frame/state.ts';
import type { Sample } from '../../../shader/ir.ts';
import { count, either, loop, Variable, when } from '../../../wasm/control.ts';
import { clamp, roundSmall } from '../../../wasm/maths.ts';
import { ModuleBuilder } from '../../../wasm/module.ts';
import { I32, type Int } from '../../../wasm/scalars.ts';
import type { At } from '../../../wasm/struct.ts';
import { F4, I4 } from '../../../wasm/vectors.ts';
import { LEVEL, SAMPLER } from '../memory/records.ts';
import { CubeFace } from './cube.ts';
import {
  filterLevel,
  mixChannels,
  readTexels,
  texelAddress,
  zeros,
  type Filtering,
  type Level,
  type TexturePoint,
} from './filter.ts';

/* Choosing mip levels and taps. The arguments are those of the IR's `sample`. */

/** All about a bound texture that changes the code. */
export interface TextureVariant extends Omit<Filtering, 'offset'> {
  readonly magFilter: SamplerState['magFilter'];
  readonly minFilter: SamplerState['minFilter'];
  readonly mipFilter: SamplerState['mipFilter'];
  readonly anisotropic: boolean;
  /** The depth format is fixed point, so the reference is clamped. */
  readonly clampsReference: boolean;
  readonly swizzle: string;
}

export interface SampleVariant extends TextureVariant {
  readonly mode: Exclude<Sample['mode'], 'size'>;
  readonly offset: readonly number[];
}

type Sampler = At<typeof SAMPLER>;

export function needsLod({ mipFilter, minFilter, magFilter, anisotropic }: TextureVariant): boolean {
  return mipFilter !== 'none' || minFilter !== magFilter || anisotropic;
}

/** A module whose `sample` takes a `SAMPLER` and the arguments. */
export function samplerModule(variant: SampleVariant, argumentCount: number): ModuleBuilder {
  const module = new ModuleBuilder();
  const vectors = Array.from({ length: argumentCount }, () => I4);
  module.define('sample', [I32, ...vectors], (sampler, ...args) => sampleTexture(variant, sampler, args));
  return module;
}

export function textureSize(address: I32, lod: I4): I4[] {
  const levels = I4.splat(address).add(lod.minU(SAMPLER.at(address).ints('lastLevel')).mul(LEVEL.bytes));
  return [0, 1, 2].map((axis) => I4.gather(levels.lanes(), SAMPLER.bytes + LEVEL.offset.last + 4 * axis).add(1));
}

export function sampleTexture(variant: SampleVariant, address: I32, args: readonly I4[]): I4[] {
  const sampler = SAMPLER.at(address);
  const dimensions = variant.kind === '2d' ? 2 : 3;
  if (variant.mode === 'fetch') return fetchTexels(variant, sampler, args.slice(0, dimensions), args[dimensions]);

  const rest = args.map((arg) => arg.asFloat());
  const given = rest.splice(0, dimensions);
  const depth = variant.compare && rest.shift();
  const reference = depth && variant.clampsReference ? clamp(depth, 0, 1) : depth;
  const face = variant.kind === 'cube' ? new CubeFace(given) : undefined;
  const point = { coordinates: face ? face.project(given) : given, face, reference };
  if (!needsLod(variant)) return filterLevel(variant, variant.magFilter === 'linear', levelAt(sampler, 0), point);
  if (variant.mode === 'lod') return atLod(variant, sampler, point, rest[0]);

  const varying = given.slice(0, variant.kind === 'array' ? 2 : 3);
  const [alongX, alongY] = [1, 2].map((lane, i) => {
    const change =
      variant.mode === 'grad'
        ? rest.slice(i * varying.length, (i + 1) * varying.length)
        : varying.map((coordinate) => coordinate.broadcast(lane).sub(coordinate.broadcast(0)));
    return face ? face.projectChange(given, change) : change;
  });
  const footprint = measure(variant, sampler, alongX, alongY);
  const lod = variant.mode === 'bias' ? footprint.lod.add(rest[0]) : footprint.lod;
  return variant.anisotropic
    ? alongFootprint(variant, sampler, point, lod, footprint)
    : atLod(variant, sampler, point, lod);
}

/** The lanes of a quad share their derivatives, but on a cube each projects them onto its own face. */
function hasOneLod({ mode, kind }: SampleVariant): boolean {
  return mode === 'implicit' && kind !== 'cube';
}

function levelAt(sampler: Sampler, level: Int): Level {
  return LEVEL.at(sampler.address.add(I32.of(level).mul(LEVEL.bytes)).add(SAMPLER.bytes));
}

/** Runs `read` once for each different value among the lanes, with that value in all of them. */
function byValue(values: I4, read: (value: I4) => I4[]): I4[] {
  const waiting = new Variable(I4.of(-1));
  const results = zeros(4).map((zero) => new Variable(zero));
  loop((again) => {
    const candidates = waiting.get().select(values, I4.of(0x7fffffff));
    const ofPair = candidates.min(candidates.shuffle([1, 0, 3, 2]));
    const least = ofPair.min(ofPair.shuffle([2, 3, 0, 1]));
    const served = values.eq(least);
    read(least).forEach((channel, i) => results[i].update((before) => served.select(channel, before)));
    waiting.update((lanes) => lanes.andNot(served));
    again.jumpIf(waiting.get().any());
  });
  return results.map((result) => result.get());
}

interface Footprint {
  readonly lod: F4;
  /** The longer side of the pixel in texture coordinates, and how many times longer it is, within the limit. */
  readonly major: readonly F4[];
  readonly ratio: F4;
}

function measure(variant: SampleVariant, sampler: Sampler, alongX: F4[], alongY: F4[]): Footprint {
  const base = levelAt(sampler, 0);
  const [x, y] = [alongX, alongY].map((change) => change.map((part, axis) => part.mul(base.floats('size', axis))));
  const [xSquared, ySquared] = [x, y].map((side) => side.map((part) => part.mul(part)).reduce((a, b) => a.add(b)));
  const longest = xSquared.max(ySquared);
  const area = x[0].mul(y[1]).sub(x[1].mul(y[0])).abs();
  const ratio = clamp(longest.div(area), 1, sampler.floats('maxAnisotropy'));
  const squared = clamp(variant.anisotropic ? longest.div(ratio.mul(ratio)) : longest, 1e-18, 1e18);
  // A float's bits are a piecewise linear logarithm. Of the fourth power, the level is within 0.022.
  const lod = squared
    .mul(squared)
    .bits()
    .sub(0x3f800000)
    .toFloat()
    .mul(0.25 / 2 ** 23);
  return { lod, ratio, major: alongX.map((part, axis) => xSquared.ge(ySquared).select(part, alongY[axis])) };
}

/** Averages evenly spaced taps along the pixel's longer side. */
function alongFootprint(
  variant: SampleVariant,
  sampler: Sampler,
  point: TexturePoint,
  lod: F4,
  print: Footprint,
): I4[] {
  const taps = roundSmall(print.ratio).broadcast(0);
  const share = F4.of(1).div(taps.toFloat());
  const sums = zeros(4).map((zero) => new Variable(zero.asFloat()));
  count(0, taps.lane(0), 1, (tap) => {
    const along = I4.splat(tap).toFloat().add(0.5).mul(share).sub(0.5);
    const coordinates = point.coordinates.map((at, axis) => (axis < 2 ? at.add(print.major[axis].mul(along)) : at));
    const channels = atLod(variant, sampler, { ...point, coordinates }, lod);
    sums.forEach((sum, i) => sum.update((before) => before.add(channels[i].asFloat())));
  });
  return sums.map((sum) => sum.get().mul(share).bits());
}

function atLod(variant: SampleVariant, sampler: Sampler, point: TexturePoint, wanted: F4): I4[] {
  const { mipFilter, minFilter, magFilter } = variant;
  const lod = clamp(wanted.add(sampler.floats('lodBias')), sampler.floats('minLod'), sampler.floats('maxLod'));
  const position = mipFilter === 'none' ? F4.of(0) : clamp(lod, 0, sampler.ints('lastLevel').toFloat());
  const finer = mipFilter === 'nearest' ? position.sub(0.5).ceil() : position.floor();
  const read = (filter: SampleVariant['minFilter'], level: Int): I4[] =>
    filterLevel(variant, filter === 'linear', levelAt(sampler, level), point);

  const minified = (level: I32): I4[] => {
    const near = read(minFilter, level);
    if (mipFilter !== 'linear') return near;
    const results = near.map((channel) => new Variable(channel));
    const between = position.gt(finer);
    when(between.any(), () => {
      const far = read(minFilter, level.add(1).minU(sampler.int('lastLevel')));
      mixChannels(near, far, position.sub(finer)).forEach((channel, i) => results[i].set(channel));
    });
    return results.map((result) => result.get());
  };
  // A level of -1 stands for magnifying, where that has a filter of its own.
  const levels = minFilter === magFilter ? roundSmall(finer) : roundSmall(finer).or(lod.le(0));
  const atLevel = (level: I4): I4[] => {
    const index = level.lane(0);
    if (minFilter === magFilter) return minified(index);
    return either(
      index.lt(0),
      zeros(4),
      () => read(magFilter, 0),
      () => minified(index),
    );
  };
  return hasOneLod(variant) ? atLevel(levels) : byValue(levels, atLevel);
}

/** A texel outside the texture reads as zero. */
function fetchTexels(variant: SampleVariant, sampler: Sampler, given: readonly I4[], lod: I4): I4[] {
  const wanted = given.map((coordinate, axis) => coordinate.add(variant.offset[axis] ?? 0));
  const lastLevel = sampler.ints('lastLevel');
  return byValue(lod.minU(lastLevel), (index) => {
    const level = levelAt(sampler, index.lane(0));
    const [x, y, z] = wanted.map((coordinate, axis) => coordinate.minU(level.ints('last', axis)));
    const inside = wanted.reduce((all, coordinate, axis) => all.and(coordinate.eq([x, y, z][axis])), lod.eq(index));
    const base = z ? level.ints('faces').add(z.mul(level.ints('slice'))) : level.ints('faces');
    return readTexels(variant, texelAddress(variant, level, base, x, y)).map((channel) => channel.and(inside));
  });
}
