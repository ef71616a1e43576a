import * as THREE from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { surface } from './materials.ts';
import { type Actor, group, part, times } from './parts.ts';
import { seeded } from './random.ts';

function wingPoint(span: number, chord: number, point: THREE.Vector3): void {
  const width = 0.26 * (1 - 0.97 * span ** 2);
  const sweep = 0.3 * span * (0.7 - 1.3 * span);
  point.set(0.8 * span, 0.16 * Math.sin(2.6 * span) + 0.4 * width * (chord - 0.5), sweep + width * (chord - 0.5));
}

export function createGulls(): Actor {
  const random = seeded(8);
  const feathers = surface('Feathers', { color: 0x9a94a4, side: THREE.DoubleSide });
  const body = new THREE.SphereGeometry(0.075, 10, 8).scale(1, 1, 3.6);
  const wing = new ParametricGeometry(wingPoint, 8, 2);

  const gulls = times(9, () => {
    const wings = [1, -1].map((side) => part('Gull wing', wing, feathers, { scale: [side, 1, 1] }));
    const bird = group({ at: [3, 0, 0], turn: [0.1, 0, random(-0.4, 0.4)] }, part('Gull', body, feathers), ...wings);
    const orbit = group({ at: [random(-12, 0), random(7, 10), random(-24, -11)] }, bird);
    return { orbit, wings, phase: random(-1, 1) };
  });

  return {
    root: group({}, ...gulls.map(({ orbit }) => orbit)),
    animate(seconds) {
      for (const { orbit, wings, phase } of gulls) {
        orbit.rotation.y = 0.7 * phase - 0.3 * (seconds - 4);
        for (const { rotation, scale } of wings) rotation.z = scale.x * (0.2 + 0.4 * Math.sin(5 * seconds + 9 * phase));
      }
    },
  };
}
