import { MathUtils } from 'three';

export type Random = (low: number, high: number) => number;

function hash(x: number, y: number): number {
  let bits = Math.imul(x + 1, 0x27d4eb2d) ^ Math.imul(y + 1, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Each part of the scene has its own sequence, so that changing one leaves the others as they were. */
export function seeded(seed: number): Random {
  let count = 0;
  return (low, high) => MathUtils.lerp(low, high, hash(seed, count++));
}

/** Smooth noise from 0 to 1 that repeats when `u` or `v` grows by 1. */
export function noise(u: number, v: number, cellsAcross: number, cellsUp = cellsAcross): number {
  const { euclideanModulo: wrap, lerp, smoothstep } = MathUtils;
  const [x, y] = [u * cellsAcross, v * cellsUp];
  const [left, bottom] = [Math.floor(x), Math.floor(y)];
  const corner = (dx: number, dy: number) => hash(wrap(left + dx, cellsAcross), wrap(bottom + dy, cellsUp));
  const row = (dy: number) => lerp(corner(0, dy), corner(1, dy), smoothstep(x - left, 0, 1));
  return lerp(row(0), row(1), smoothstep(y - bottom, 0, 1));
}

export function fractalNoise(u: number, v: number, across: number, up = across): number {
  return (4 * noise(u, v, across, up) + 2 * noise(u, v, 2 * across, 2 * up) + noise(u, v, 4 * across, 4 * up)) / 7;
}
