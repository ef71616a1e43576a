import { type BufferGeometry, Group, InstancedMesh, type Material, Mesh, Object3D } from 'three';

export type Triple = readonly [number, number, number];

export interface Pose {
  readonly at?: Triple;
  readonly turn?: Triple;
  readonly scale?: Triple | number;
}

/** A piece of the scene. Its look depends on the time alone, so that any moment can be drawn again. */
export interface Actor {
  readonly root: Object3D;
  readonly animate?: (seconds: number) => void;
}

export function posed<T extends Object3D>(object: T, { at = [0, 0, 0], turn = [0, 0, 0], scale = 1 }: Pose): T {
  object.position.set(...at);
  object.rotation.set(...turn, 'YXZ');
  if (typeof scale === 'number') object.scale.setScalar(scale);
  else object.scale.set(...scale);
  object.updateMatrix();
  return object;
}

/** Moves the vertices themselves, for pieces that are merged into one mesh. */
export function baked(geometry: BufferGeometry, pose: Pose): BufferGeometry {
  return geometry.applyMatrix4(posed(new Object3D(), pose).matrix);
}

export function part(name: string, geometry: BufferGeometry, material: Material, pose: Pose = {}): Mesh {
  return Object.assign(posed(new Mesh(geometry, material), pose), { name });
}

export function instances(name: string, geometry: BufferGeometry, material: Material, poses: readonly Pose[]) {
  const mesh = Object.assign(new InstancedMesh(geometry, material, poses.length), { name });
  poses.forEach((pose, index) => mesh.setMatrixAt(index, posed(new Object3D(), pose).matrix));
  return mesh;
}

export function group(pose: Pose, ...children: Object3D[]): Group {
  return posed(new Group(), pose).add(...children);
}

export function withShadows<T extends Object3D>(root: T): T {
  root.traverse((object) => {
    if (object instanceof Mesh) object.castShadow = object.receiveShadow = true;
  });
  return root;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
