import * as THREE from 'three';
import { glow, materials, surface } from './materials.ts';
import { type Actor, baked, group, instances, part, type Pose, times } from './parts.ts';
import { seeded } from './random.ts';
import { textures } from './textures.ts';

const lampHeight = 12.2;

function createBeam(): THREE.Mesh {
  const material = new THREE.ShaderMaterial({
    name: 'Light beam',
    transparent: true,
    depthWrite: false,
    blending: THREE.AdditiveBlending,
    vertexShader: /* glsl */ `
      varying float vNearLamp;
      varying vec3 vNormal, vToEye;
      void main() {
        vec4 eye = modelViewMatrix * vec4(position, 1.0);
        vNearLamp = uv.y;
        vNormal = normalMatrix * normal;
        vToEye = -eye.xyz;
        gl_Position = projectionMatrix * eye;
      }`,
    fragmentShader: /* glsl */ `
      varying float vNearLamp;
      varying vec3 vNormal, vToEye;
      void main() {
        float thickness = abs(dot(normalize(vNormal), normalize(vToEye)));
        gl_FragColor = vec4(1.0, 0.7, 0.3, 0.9 * pow(thickness * clamp(vNearLamp, 0.0, 1.0), 3.0));
      }`,
  });
  const cone = baked(new THREE.CylinderGeometry(0.4, 4, 38, 32, 1, true), {
    at: [-19, 0, 0],
    turn: [0, 0, -Math.PI / 2],
  });
  return part('Light beam', cone, material, { at: [0, lampHeight, 0] });
}

function createTower(): THREE.Object3D[] {
  const { iron, redPaint, whitePaint, flame } = materials;
  const drum = (top: number, bottom: number, height: number) => new THREE.CylinderGeometry(top, bottom, height, 24);
  const ring = (count: number, radius: number, y: number) =>
    times(count, (index): Pose => {
      const angle = (2 * Math.PI * index) / count;
      return { at: [radius * Math.sin(angle), y, radius * Math.cos(angle)] };
    });
  const windows = [2.2, 5.5, 8.8].map((y): Pose => ({ at: [-0.3, y, 1.78 - 0.068 * y], scale: [0.32, 0.6, 0.2] }));
  return [
    part('Lighthouse', drum(1.1, 1.85, 11), surface('Lighthouse', { map: textures.tower }), { at: [0, 5.5, 0] }),
    part('Gallery', drum(1.75, 1.1, 0.6), whitePaint, { at: [0, 11, 0] }),
    instances('Balusters', drum(0.03, 0.03, 0.7), iron, ring(20, 1.65, 11.65)),
    part('Handrail', new THREE.TorusGeometry(1.65, 0.04, 4, 24), iron, { at: [0, 12, 0], turn: [Math.PI / 2, 0, 0] }),
    part('Lamp', drum(0.7, 0.7, 1.3), glow('Lighthouse lamp', 0xffc878, 5), { at: [0, lampHeight, 0] }),
    instances('Glazing bars', drum(0.05, 0.05, 1.7), iron, ring(8, 0.9, lampHeight)),
    part('Cupola', new THREE.ConeGeometry(1.25, 1.2, 24), redPaint, { at: [0, 13.5, 0] }),
    part('Finial', drum(0.02, 0.08, 0.9), iron, { at: [0, 14.4, 0] }),
    instances('Tower windows', new THREE.BoxGeometry(), flame, windows),
  ];
}

function createRocks(): THREE.Object3D {
  const random = seeded(5);
  const poses = times(70, (): Pose => {
    const [angle, reach] = [random(0, 2 * Math.PI), random(0.15, 1)];
    const size = random(1, 2.1) * (1.4 - reach);
    const at = [8.5 * reach * Math.cos(angle), -1.3 - 2 * reach, 6 * reach * Math.sin(angle)] as const;
    return { at, turn: [random(0, 3), random(0, 3), 0], scale: [1.3 * size, size, size] };
  });
  return instances('Rocks', new THREE.DodecahedronGeometry(), materials.rock, poses);
}

export function createLighthouse(): Actor {
  const beam = createBeam();
  return {
    root: group({ at: [13.6, 3, -44] }, createRocks(), ...createTower(), beam),
    animate: (seconds) => (beam.rotation.y = 0.3 * seconds - 1.1),
  };
}
