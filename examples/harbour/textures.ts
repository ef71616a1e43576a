import * as THREE from 'three';
import type { Triple } from './parts.ts';
import { fractalNoise, noise } from './random.ts';

type Field = (u: number, v: number) => number;

const { smoothstep } = THREE.MathUtils;
const fract = (x: number) => x - Math.floor(x);
/** 0 in the groove at each whole number, 1 elsewhere. */
const groove = (x: number, width: number) => smoothstep(0.5 - Math.abs(fract(x) - 0.5), 0, width);
const shade = ([r, g, b]: Triple, light: number): Triple => [r * light, g * light, b * light];

function paint(name: string, size: number, colorAt: (u: number, v: number) => Triple): THREE.DataTexture {
  const bytes = new Uint8ClampedArray(size * size * 4);
  for (let texel = 0; texel < size * size; texel++) {
    const color = colorAt(((texel % size) + 0.5) / size, (Math.floor(texel / size) + 0.5) / size);
    bytes.set([...shade(color, 255), 255], texel * 4);
  }
  return Object.assign(new THREE.DataTexture(new Uint8Array(bytes.buffer), size, size), {
    name,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

function colorMap(name: string, size: number, colorAt: (u: number, v: number) => Triple): THREE.DataTexture {
  return Object.assign(paint(name, size, colorAt), { colorSpace: THREE.SRGBColorSpace });
}

function normalMap(name: string, size: number, height: Field, depth: number): THREE.DataTexture {
  const step = 1 / size;
  return paint(name, size, (u, v) => {
    const slopeU = (height(u + step, v) - height(u - step, v)) / (2 * step);
    const slopeV = (height(u, v + step) - height(u, v - step)) / (2 * step);
    const normal = new THREE.Vector3(-slopeU * depth, -slopeV * depth, 1).normalize();
    return normal.multiplyScalar(0.5).addScalar(0.5).toArray();
  });
}

/** A deliberate fault. It is three's default for a DataTexture, and so a common one. */
function withoutMipmaps(texture: THREE.DataTexture): THREE.DataTexture {
  return Object.assign(texture, { generateMipmaps: false, minFilter: THREE.LinearFilter });
}

const grain: Field = (u, v) => fractalNoise(u, v + 0.05 * noise(u, v, 4, 3), 3, 12);

const crateRelief: Field = (u, v) => {
  const fromEdge = Math.min(u, v, 1 - u, 1 - v);
  const frame = 1 - smoothstep(fromEdge, 0.115, 0.135);
  const brace = 1 - smoothstep(Math.abs(u - v), 0.075, 0.1);
  return Math.max(frame, 0.8 * brace, 0.4 * groove(v * 6, 0.08));
};

const staves: Field = (u) => groove(u * 14, 0.12);
const isHoop = (v: number) => [0.1, 0.3, 0.7, 0.9].some((centre) => Math.abs(v - centre) < 0.035);
const courses: Field = (u, v) => groove(v * 32, 0.2) * groove(u * 14 + 0.5 * Math.floor(v * 32), 0.08);

export const textures = {
  plank: colorMap('Plank colour', 128, (u, v) => shade([0.66, 0.56, 0.46], 0.55 + 0.65 * grain(u, v))),
  plankNormal: normalMap('Plank normals', 128, grain, 0.018),
  plankRoughness: paint('Plank roughness', 64, (u, v) => shade([1, 1, 1], 0.35 + 0.6 * fractalNoise(u, v, 5, 2))),
  crate: withoutMipmaps(
    colorMap('Crate colour', 256, (u, v) => {
      const board = 0.3 + 0.7 * Math.sqrt(crateRelief(u, v));
      return shade([0.86, 0.63, 0.38], board * (0.72 + 0.4 * grain(u, v)));
    }),
  ),
  crateNormal: withoutMipmaps(normalMap('Crate normals', 256, crateRelief, 0.03)),
  barrel: withoutMipmaps(
    colorMap('Barrel colour', 128, (u, v) =>
      isHoop(v) ? [0.3, 0.3, 0.33] : shade([0.66, 0.4, 0.22], (0.45 + 0.55 * staves(u, v)) * (0.7 + 0.5 * grain(v, u))),
    ),
  ),
  // Roughness is read from green and metalness from blue.
  barrelFinish: paint('Barrel roughness and metalness', 128, (_, v) => (isHoop(v) ? [0, 0.35, 1] : [0, 0.7, 0])),
  strakes: colorMap('Hull strakes', 64, (u, v) =>
    shade([1, 1, 1], (0.45 + 0.55 * groove(v * 7, 0.2)) * (0.85 + 0.15 * grain(u, v))),
  ),
  canvas: colorMap('Sailcloth', 64, (_, v) => {
    const striped = Math.abs(v - 0.3) < 0.045 || Math.abs(v - 0.39) < 0.015;
    return shade(striped ? [0.75, 0.2, 0.15] : [0.98, 0.92, 0.8], 0.86 + 0.14 * groove(v * 8, 0.12));
  }),
  tower: withoutMipmaps(
    colorMap('Lighthouse paint', 256, (u, v) =>
      shade(Math.floor(v * 5) % 2 ? [0.8, 0.16, 0.13] : [0.97, 0.94, 0.88], 0.86 + 0.14 * courses(u, v)),
    ),
  ),
  ripples: normalMap('Ripple normals', 128, (u, v) => fractalNoise(u + 0.06 * noise(u, v, 5), v, 4, 6), 0.1),
  clouds: paint('Cloud cover', 128, (u, v) => shade([1, 1, 1], fractalNoise(u, v, 6))),
};
