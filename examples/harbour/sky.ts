import * as THREE from 'three';
import { type Actor, group, part, posed } from './parts.ts';
import { textures } from './textures.ts';

export const sunDirection = new THREE.Vector3(-0.075, 0.062, -1).normalize();
export const haze = new THREE.Color(0.34, 0.19, 0.3);

const vertexShader = /* glsl */ `
  varying vec3 vDirection;
  void main() {
    vDirection = position;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform vec3 sunDirection;
  uniform sampler2D clouds;
  uniform float seconds;
  varying vec3 vDirection;

  void main() {
    vec3 direction = normalize(vDirection);
    float height = max(direction.y, 0.0);
    float fromSun = distance(direction, sunDirection);
    float sunward = exp(-1.7 * fromSun);

    vec3 horizon = mix(vec3(0.42, 0.17, 0.26), vec3(1.7, 0.52, 0.1), sunward);
    vec3 middle = mix(vec3(0.09, 0.085, 0.27), vec3(0.55, 0.17, 0.25), sunward);
    vec3 color = mix(middle, horizon, exp(-10.0 * height));
    color = mix(color, vec3(0.018, 0.06, 0.19), smoothstep(0.04, 0.36, height));
    color += vec3(1.1, 0.42, 0.08) * exp(-16.0 * fromSun);

    vec2 overhead = direction.xz / (height + 0.1) * vec2(0.08, 0.15) + vec2(0.002 * seconds, 0.35);
    float cover = 0.78 * texture2D(clouds, overhead).r + 0.22 * texture2D(clouds, 4.0 * overhead).r;
    vec3 litEdge = mix(vec3(0.45, 0.17, 0.3), vec3(2.0, 0.62, 0.22), sunward);
    vec3 cloud = mix(litEdge, 0.5 * middle, smoothstep(0.54, 0.72, cover));
    float belt = smoothstep(0.04, 0.1, height) * (1.0 - smoothstep(0.1, 0.36, height));
    color = mix(color, cloud, 0.8 * belt * smoothstep(0.5, 0.62, cover));

    color += vec3(6.0, 3.2, 1.1) * (1.0 - smoothstep(0.021, 0.024, fromSun));
    gl_FragColor = vec4(color, 1.0);
  }`;

function createDome() {
  const uniforms = { sunDirection: { value: sunDirection }, clouds: { value: textures.clouds }, seconds: { value: 0 } };
  const material = new THREE.ShaderMaterial({ name: 'Dusk sky', uniforms, vertexShader, fragmentShader });
  material.side = THREE.BackSide;
  return { mesh: part('Sky', new THREE.SphereGeometry(600, 24, 12), material), uniforms };
}

function createSunlight(): THREE.DirectionalLight {
  // Higher and further round than the disc in the sky, so that it models the shapes on the pier.
  const light = posed(new THREE.DirectionalLight(0xffa868, 4.6), { at: [-25, 13, -20] });
  light.castShadow = true;
  light.shadow.mapSize.set(2048, 2048);
  light.shadow.normalBias = 0.03;
  light.shadow.radius = 2;
  Object.assign(light.shadow.camera, { left: -22, right: 12, top: 12, bottom: -8, near: 10, far: 60 });
  return light;
}

export function createSky(): Actor {
  const { mesh, uniforms } = createDome();
  return {
    root: group({}, mesh, createSunlight(), new THREE.HemisphereLight(0x6f94ff, 0x302838, 0.65)),
    animate: (seconds) => (uniforms.seconds.value = seconds),
  };
}

export function createSkyLight(renderer: THREE.WebGLRenderer): THREE.Texture {
  const scene = new THREE.Scene().add(createDome().mesh);
  const generator = new THREE.PMREMGenerator(renderer);
  const { texture } = generator.fromScene(scene, 0, 1, 1000);
  generator.dispose();
  return Object.assign(texture, { name: 'Sky light' });
}
