import * as THREE from 'three';
import { type Actor, times } from './parts.ts';
import { seeded } from './random.ts';

const vertexShader = /* glsl */ `
  attribute float phase;
  uniform float seconds;
  varying float vBrightness;
  void main() {
    vec3 wander = 0.3 * sin(seconds * vec3(0.5, 0.7, 0.4) + phase * vec3(1.0, 2.3, 3.7));
    vec4 eye = modelViewMatrix * vec4(position + wander, 1.0);
    vBrightness = 0.55 + 0.45 * sin(2.0 * seconds + 5.0 * phase);
    gl_PointSize = 2.0 + 50.0 / -eye.z;
    gl_Position = projectionMatrix * eye;
  }`;

const fragmentShader = /* glsl */ `
  varying float vBrightness;
  void main() {
    float falloff = max(1.0 - 2.0 * distance(gl_PointCoord, vec2(0.5)), 0.0);
    gl_FragColor = vec4(4.0, 2.3, 0.6, vBrightness * falloff * falloff);
  }`;

export function createFireflies(): Actor {
  const random = seeded(9);
  const count = 120;
  const positions = times(count, () => [random(0.5, 8), random(1.1, 3.8), random(-14, 5)]).flat();
  const phases = times(count, () => random(0, 2 * Math.PI));
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('phase', new THREE.Float32BufferAttribute(phases, 1));
  const uniforms = { seconds: { value: 0 } };
  const blended = { transparent: true, depthWrite: false, blending: THREE.AdditiveBlending };
  const material = new THREE.ShaderMaterial({ name: 'Firefly', uniforms, vertexShader, fragmentShader, ...blended });
  return {
    root: Object.assign(new THREE.Points(geometry, material), { name: 'Fireflies' }),
    animate: (seconds) => (uniforms.seconds.value = seconds),
  };
}
