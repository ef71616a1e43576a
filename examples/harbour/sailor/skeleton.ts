import * as THREE from 'three';

/** Each joint's parent and its place in the rest pose. The sailor faces +z with his arms hanging straight. */
const joints = {
  hips: [undefined, 0, 0.85, 0],
  chest: ['hips', 0, 1.08, 0],
  head: ['chest', 0, 1.42, 0],
  leftArm: ['chest', 0.24, 1.33, 0],
  leftForearm: ['leftArm', 0.24, 1.05, 0],
  rightArm: ['chest', -0.24, 1.33, 0],
  rightForearm: ['rightArm', -0.24, 1.05, 0],
  leftLeg: ['hips', 0.1, 0.8, 0],
  rightLeg: ['hips', -0.1, 0.8, 0],
} as const;

export type Joint = keyof typeof joints;

export const jointNames = Object.keys(joints) as Joint[];

export function restPosition(joint: Joint): THREE.Vector3 {
  const [, x, y, z] = joints[joint];
  return new THREE.Vector3(x, y, z);
}

export function parentOf(joint: Joint): Joint | undefined {
  return joints[joint][0];
}

/** In the order of `jointNames`, so the first is the root. */
export function createBones(): THREE.Bone[] {
  const bones = jointNames.map((name) => Object.assign(new THREE.Bone(), { name }));
  jointNames.forEach((joint, index) => {
    const parent = parentOf(joint);
    bones[index].position.copy(restPosition(joint));
    if (!parent) return;
    bones[index].position.sub(restPosition(parent));
    bones[jointNames.indexOf(parent)].add(bones[index]);
  });
  return bones;
}
