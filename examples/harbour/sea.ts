import * as THREE from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { type Actor, posed } from './parts.ts';
import { sunDirection } from './sky.ts';
import { textures } from './textures.ts';

const vertexShader = /* glsl */ `
  uniform mat4 textureMatrix;
  varying vec4 vMirror;
  varying vec3 vWorld;
  void main() {
    vMirror = textureMatrix * vec4(position, 1.0);
    vWorld = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform sampler2D tDiffuse;
  uniform sampler2D ripples;
  uniform vec3 color;
  uniform vec3 sunDirection;
  uniform float seconds;
  varying vec4 vMirror;
  varying vec3 vWorld;

  vec2 slopeOf(float size, vec2 drift) {
    return texture2D(ripples, vWorld.xz / size + seconds * drift).xy * 2.0 - 1.0;
  }

  void main() {
    vec2 slope = 0.5 * slopeOf(3.7, vec2(0.02, 0.04)) + 0.6 * slopeOf(13.0, vec2(-0.01, 0.015));
    vec3 normal = normalize(vec3(0.3 * slope.x, 1.0, 0.3 * slope.y));
    vec3 toEye = normalize(cameraPosition - vWorld);

    vec3 mirrored = texture2D(tDiffuse, vMirror.xy / vMirror.w + slope * vec2(0.028, 0.05)).rgb;
    float fresnel = 0.09 + 0.56 * pow(1.0 - max(dot(normal, toEye), 0.0), 3.5);
    float glitter = pow(max(dot(reflect(-toEye, normal), sunDirection), 0.0), 900.0);
    gl_FragColor = vec4(mix(color, mirrored, fresnel) + glitter * mirrored * vec3(1.4, 1.0, 0.5), 1.0);
  }`;

export interface Sea extends Actor {
  readonly renderReflection: (renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera) => void;
}

export function createSea(): Sea {
  const own = { ripples: { value: textures.ripples }, sunDirection: { value: sunDirection }, seconds: { value: 0 } };
  const filledByReflector = { color: { value: null }, tDiffuse: { value: null }, textureMatrix: { value: null } };
  const mirror = new Reflector(new THREE.PlaneGeometry(1200, 1200, 8, 8), {
    color: 0x083a50,
    textureWidth: 640,
    textureHeight: 360,
    multisample: 0,
    shader: { name: 'Sea water', uniforms: filledByReflector, vertexShader, fragmentShader },
  });
  const material = mirror.material as THREE.ShaderMaterial;
  Object.assign(material.uniforms, own);
  mirror.name = 'Sea';
  mirror.getRenderTarget().texture.name = 'Reflection';

  // Left alone, the reflector would draw its pass in the middle of the main one.
  const reflect = mirror.onBeforeRender.bind(mirror);
  mirror.onBeforeRender = () => {};

  return {
    root: posed(mirror, { turn: [-Math.PI / 2, 0, 0] }),
    animate: (seconds) => (own.seconds.value = seconds),
    renderReflection: (renderer, scene, camera) =>
      reflect(renderer, scene, camera, mirror.geometry, material, new THREE.Group()),
  };
}
