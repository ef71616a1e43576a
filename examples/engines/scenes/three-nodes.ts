/* The WebGPU renderer on its WebGL 2 backend, which uses uniform blocks and runs compute as transform feedback. */
import { bloom } from 'three/addons/tsl/display/BloomNode.js';
import { float, Fn, hash, instancedArray, instanceIndex, pass, uv, vec3 } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { addCanvas, announceReady } from './page.ts';
import { courtyard } from './three-courtyard.ts';

const MOTES = 400;

const renderer = new THREE.WebGPURenderer({ canvas: addCanvas(), forceWebGL: true, antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.ACESFilmicToneMapping;
await renderer.init();
const { scene, camera } = courtyard();

const positions = instancedArray(MOTES, 'vec3');
const position = positions.element(instanceIndex);
const random = (axis: number) => hash(instanceIndex.add(axis * MOTES));
const sow = Fn(() => {
  position.assign(vec3(random(0).sub(0.5).mul(10), random(1).mul(3), random(2).sub(0.5).mul(8)));
})().compute(MOTES);
const rise = Fn(() => {
  position.y.assign(position.y.add(0.05).mod(3));
})().compute(MOTES);
await renderer.compute(sow);

const material = new THREE.SpriteNodeMaterial({ blending: THREE.AdditiveBlending, depthWrite: false });
material.positionNode = positions.toAttribute();
material.scaleNode = float(0.08);
material.colorNode = vec3(4, 2.5, 1);
material.opacityNode = uv().distance(0.5).mul(2).oneMinus().saturate();
const motes = Object.assign(new THREE.Sprite(material), { count: MOTES, frustumCulled: false });
scene.add(motes);

const color = pass(scene, camera).getTextureNode();
const pipeline = new THREE.RenderPipeline(renderer, color.add(bloom(color, 0.3, 0.4, 1)));
await renderer.setAnimationLoop(() => {
  void renderer.compute(rise);
  pipeline.render();
});
announceReady();
