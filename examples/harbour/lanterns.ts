import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { glow, materials } from './materials.ts';
import { type Actor, baked, group, instances, part, type Pose, posed, times, withShadows } from './parts.ts';
import { onPier } from './pier.ts';
import { rope, saggingLine } from './rope.ts';

const postHeight = 3.3;
/** As x and z. They zigzag along the pier, with a string of bulbs from each to the next. */
const posts = [
  [2.05, -0.6],
  [-2.05, -5.8],
  [2.05, -8.7],
  [-2.05, -12.5],
  [2.05, -16.5],
  [-2.05, -20.2],
] as const;

const glass = new THREE.CylinderGeometry(0.1, 0.07, 0.24, 6);
const cage = mergeGeometries([
  baked(new THREE.ConeGeometry(0.2, 0.15, 6), { at: [0, 0.21, 0] }),
  baked(new THREE.TorusGeometry(0.05, 0.012, 4, 10), { at: [0, 0.32, 0] }),
  baked(new THREE.CylinderGeometry(0.11, 0.12, 0.05, 6), { at: [0, -0.15, 0] }),
  ...times(6, (side) => {
    const bar = baked(new THREE.BoxGeometry(0.02, 0.3, 0.02), { at: [0, 0, 0.115], turn: [0.14, 0, 0] });
    return bar.rotateY((side * Math.PI) / 3);
  }),
]);

export function lantern(pose: Pose): THREE.Group {
  return group(pose, part('Lantern cage', cage, materials.iron), part('Lantern flame', glass, materials.flame));
}

export function lanternLight(intensity: number): THREE.PointLight {
  return new THREE.PointLight(0xffa85a, intensity, 12);
}

function createBulbStrings(): THREE.Object3D[] {
  const lines = posts.slice(1).map(([x, z], index) => {
    const [fromX, fromZ] = posts[index];
    return saggingLine([fromX, postHeight - 0.05, fromZ], [x, postHeight - 0.05, z], 0.4);
  });
  const poses = lines
    .flatMap((line) => line.getSpacedPoints(12).slice(1, -1))
    .map(({ x, y, z }): Pose => ({ at: [x, y - 0.05, z] }));
  const bulbs = instances('Bulbs', new THREE.SphereGeometry(0.036, 12, 8), glow('Bulb', 0xffffff, 6), poses);
  const colors = [0xffb054, 0xffd08a, 0xff7a4a].map((hex) => new THREE.Color(hex));
  poses.forEach((_, index) => bulbs.setColorAt(index, colors[index % colors.length]));
  return [bulbs, ...lines.map((line) => rope('Cable', line, 0.009, materials.iron))];
}

export function createLanterns(): Actor {
  const post = mergeGeometries([
    baked(new THREE.BoxGeometry(0.13, postHeight, 0.13), { at: [0, postHeight / 2, 0] }),
    baked(new THREE.BoxGeometry(0.8, 0.08, 0.08), { at: [0.3, 2.85, 0] }),
    baked(new THREE.BoxGeometry(0.6, 0.06, 0.06), { at: [0.22, 2.62, 0], turn: [0, 0, 0.8] }),
  ]);
  const lanterns = posts.map(() => lantern({ at: [0.62, 2.45, 0] }));
  for (const index of [0, 2]) lanterns[index].add(posed(lanternLight(9), { at: [0, -0.2, 0] }));
  const standing = posts.map(([x, z], index) => {
    const pose: Pose = { at: [x, 0, z], turn: [0, x > 0 ? Math.PI : 0, 0] };
    return group(pose, withShadows(part('Lamp post', post, materials.timber)), lanterns[index]);
  });
  return {
    root: group(onPier, ...standing, ...createBulbStrings()),
    animate: (seconds) => lanterns.forEach((hung, index) => (hung.rotation.z = 0.05 * Math.sin(1.7 * seconds + index))),
  };
}
