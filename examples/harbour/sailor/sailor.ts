import * as THREE from 'three';
import { surface } from '../materials.ts';
import { type Actor, group, withShadows } from '../parts.ts';
import { onPier } from '../pier.ts';
import { playAnimations } from './animations.ts';
import { createBody } from './body.ts';
import { createBones } from './skeleton.ts';

export function createSailor(): Actor {
  const bones = createBones();
  const sailor = new THREE.SkinnedMesh(createBody(), surface('Sailor', { vertexColors: true, roughness: 0.65 }));
  sailor.name = 'Sailor';
  sailor.add(bones[0]).updateMatrixWorld();
  sailor.bind(new THREE.Skeleton(bones));
  const mixer = playAnimations(sailor);
  return {
    root: group(onPier, group({ at: [-1.35, 0, 0.2], turn: [0, -0.35, 0] }, withShadows(sailor))),
    animate: (seconds) => mixer.setTime(seconds),
  };
}
