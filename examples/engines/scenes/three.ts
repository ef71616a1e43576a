import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { PALETTE, scatter, spark, times } from './art.ts';
import { addCanvas, announceReady, HEIGHT, WIDTH } from './page.ts';
import { courtyard } from './three-courtyard.ts';

const renderer = new THREE.WebGLRenderer({ canvas: addCanvas() });
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.AgXToneMapping;
const { scene, camera } = courtyard();

const shapes = [new THREE.ConeGeometry(0.25, 0.7), new THREE.CapsuleGeometry(0.18, 0.3)];
const batch = new THREE.BatchedMesh(12, 2000, 6000, new THREE.MeshToonMaterial());
const shapeIds = shapes.map((shape) => batch.addGeometry(shape));
for (let i = 0; i < 12; i++) {
  const id = batch.addInstance(shapeIds[i % 2]);
  batch.setMatrixAt(id, new THREE.Matrix4().makeTranslation(0.7 * i - 3.85, 0.35, 2.6));
  batch.setColorAt(id, new THREE.Color(PALETTE[i % PALETTE.length]));
}
batch.castShadow = true;

const motes = new THREE.Points(
  new THREE.BufferGeometry().setFromPoints(
    times(300, (i) => new THREE.Vector3(10 * scatter(i) - 5, 3 * scatter(i, 1), 8 * scatter(i, 2) - 4)),
  ),
  new THREE.PointsMaterial({
    map: new THREE.CanvasTexture(spark()),
    size: 0.15,
    blending: THREE.AdditiveBlending,
    transparent: true,
    depthWrite: false,
  }),
);
scene.add(batch, motes);

const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.HalfFloatType, samples: 4 });
const composer = new EffectComposer(renderer, target);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new UnrealBloomPass(new THREE.Vector2(WIDTH, HEIGHT), 0.3, 0.4, 1));
composer.addPass(new OutputPass());
renderer.setAnimationLoop(() => composer.render());
announceReady();
