import * as THREE from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { glow, surface } from './materials.ts';
import { type Actor, group, instances, part, type Pose, times } from './parts.ts';
import { fractalNoise, seeded } from './random.ts';

const { lerp, smoothstep } = THREE.MathUtils;

function groundHeight(x: number, z: number): number {
  const inland = smoothstep(x, 12, 85) * smoothstep(-z, 58, 112);
  return inland * (15 + 14 * fractalNoise(x / 200, z / 200, 6)) - 0.6;
}

function createHeadland(): THREE.Mesh {
  const point = (u: number, v: number, target: THREE.Vector3) => {
    const [x, z] = [lerp(10, 110, u), lerp(-55, -125, v)];
    target.set(x, groundHeight(x, z), z);
  };
  const material = surface('Hillside', { color: 0x2f4a3c, roughness: 1, flatShading: true });
  return part('Headland', new ParametricGeometry(point, 26, 18), material);
}

function createTrees(): THREE.Object3D {
  const random = seeded(6);
  const poses = times(170, (): Pose => {
    const [x, z, size] = [random(30, 105), random(-118, -88), random(0.7, 1.4)];
    return { at: [x, groundHeight(x, z) + 1.7 * size, z], scale: size };
  });
  return instances('Pines', new THREE.ConeGeometry(1.1, 4.2, 6), surface('Pine', { color: 0x1c3a34 }), poses);
}

function createVillage(): THREE.Object3D[] {
  const random = seeded(7);
  const houses = times(30, (index) => {
    const [column, row] = [index % 8, Math.floor(index / 8)];
    const [x, z] = [33 - 1.2 * row + 4.7 * column + random(-1, 1), -70 - 6 * row + random(-1.5, 1.5)];
    return { at: [x, groundHeight(x, z) + 1, z], turn: [0, random(-0.3, 0.3), 0], scale: random(0.85, 1.2) } as const;
  });
  const walls = new THREE.BoxGeometry(3, 4.4, 3);
  const roof = new THREE.CylinderGeometry(2.1, 2.1, 3.4, 3)
    .rotateX(-Math.PI / 2)
    .scale(1, 0.55, 1)
    .translate(0, 2.75, 0);
  const panes = new THREE.PlaneGeometry(0.5, 0.7);
  const windows = houses.flatMap(({ at: [x, y, z], turn, scale }) =>
    times(4, (pane): Pose => {
      const offset = new THREE.Vector3(pane % 2 ? 0.7 : -0.7, pane < 2 ? 1.3 : 0, 1.55);
      offset.applyEuler(new THREE.Euler(...turn)).multiplyScalar(scale);
      return { at: [x + offset.x, y + offset.y, z + offset.z], turn };
    }).filter(() => random(0, 1) < 0.65),
  );
  const bodies = instances('Houses', walls, surface('Plaster', {}), houses);
  const colors = [0xf0e2c8, 0xd9694a, 0xe8b85a, 0x7fb0c0, 0xe8c0b0].map((hex) => new THREE.Color(hex));
  houses.forEach((_, index) => bodies.setColorAt(index, colors[index % colors.length]));
  return [
    bodies,
    instances('Roofs', roof, surface('Roof tiles', { color: 0x7a3028, flatShading: true }), houses),
    instances('Lit windows', panes, glow('Window', 0xffa040, 4), windows),
  ];
}

/** A flat silhouette, in the colour that the air gives to things at that distance. */
function ridge(z: number, from: number, to: number, height: number, color: number): THREE.Mesh {
  const point = (u: number, v: number, target: THREE.Vector3) => {
    const peak = height * Math.sin(Math.PI * u) * fractalNoise(u, z / 1000, 7);
    target.set(lerp(from, to, u), v * peak, z);
  };
  const material = new THREE.MeshBasicMaterial({ name: 'Distant land', color, fog: false });
  return part('Distant ridge', new ParametricGeometry(point, 70, 1), material);
}

export function createCoast(): Actor {
  const ridges = [
    ridge(-420, -400, -95, 52, 0xb0606a),
    ridge(-330, -330, -120, 30, 0x7c4462),
    ridge(-400, -40, 380, 62, 0x8f5670),
    ridge(-280, 10, 300, 42, 0x604468),
  ];
  return { root: group({}, ...ridges, createHeadland(), createTrees(), ...createVillage()) };
}
