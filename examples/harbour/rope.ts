import * as THREE from 'three';
import { materials } from './materials.ts';
import { part, type Triple } from './parts.ts';

export function saggingLine(from: Triple, to: Triple, sag: number): THREE.Curve<THREE.Vector3> {
  const [start, end] = [new THREE.Vector3(...from), new THREE.Vector3(...to)];
  const control = start.clone().lerp(end, 0.5);
  control.y -= 2 * sag;
  return new THREE.QuadraticBezierCurve3(start, control, end);
}

export function rope(name: string, line: THREE.Curve<THREE.Vector3>, radius: number, material = materials.rope) {
  return part(name, new THREE.TubeGeometry(line, 10, radius, 5), material);
}
