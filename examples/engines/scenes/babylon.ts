import * as B from '@babylonjs/core';
import { bricks, PALETTE, ripples, scatter, sky, spark, times } from './art.ts';
import { addCanvas, announceReady, drawUntil } from './page.ts';

const engine = new B.Engine(addCanvas(), true, { stencil: true });
const scene = new B.Scene(engine);
scene.useConstantAnimationDeltaTime = true;
const camera = new B.ArcRotateCamera('camera', -1.4, 1.2, 9, new B.Vector3(0, 0.8, 0));
Object.assign(camera, { minZ: 0.5, maxZ: 60 });

function texture(canvas: HTMLCanvasElement, repeats = 1): B.Texture {
  return Object.assign(new B.Texture(canvas.toDataURL()), { uScale: repeats, vScale: repeats });
}

function pbr(name: string, settings: Partial<B.PBRMaterial>): B.PBRMaterial {
  return Object.assign(new B.PBRMaterial(name), { metallic: 0, roughness: 0.6 }, settings);
}

scene.environmentTexture = new B.EquiRectangularCubeTexture(sky().toDataURL(), scene, 64);
scene.environmentIntensity = 0.4;
scene.createDefaultSkybox(scene.environmentTexture, true, 50, 0.1);
const sun = new B.DirectionalLight('sun', new B.Vector3(0.6, -1, 0.4));
sun.intensity = 2.5;
const lamp = new B.SpotLight('lamp', new B.Vector3(3, 4, -2), new B.Vector3(-0.4, -1, 0.5), 1.2, 2);
Object.assign(lamp, { intensity: 60, diffuse: new B.Color3(1, 0.6, 0.3), shadowMinZ: 1, shadowMaxZ: 12 });
const shadows = [
  Object.assign(new B.CascadedShadowGenerator(512, sun), { numCascades: 2, shadowMaxZ: 20, bias: 0.01 }),
  Object.assign(new B.ShadowGenerator(512, lamp), { useContactHardeningShadow: true, bias: 0.002 }),
];

const ground = B.CreateGround('ground', { width: 16, height: 14 });
ground.material = pbr('bricks', { albedoTexture: texture(bricks(), 4) });
ground.receiveShadows = true;

const lacquer = pbr('lacquer', { albedoColor: new B.Color3(0.6, 0.02, 0.02), bumpTexture: texture(ripples(), 3) });
lacquer.clearCoat.isEnabled = true;
const materials = [
  lacquer,
  pbr('gold', { albedoColor: new B.Color3(1, 0.75, 0.35), metallic: 1, roughness: 0.25 }),
  pbr('glass', { albedoColor: new B.Color3(0.2, 0.6, 0.8), alpha: 0.4, roughness: 0.1 }),
  pbr('neon', { albedoColor: B.Color3.Black(), emissiveColor: new B.Color3(0.1, 0.9, 0.5) }),
];
const exhibits = materials.map((material, i) => {
  const mesh =
    i % 2
      ? B.CreateTorusKnot(material.name, { radius: 0.45, tube: 0.14, radialSegments: 96, tubularSegments: 16 })
      : B.CreateSphere(material.name, { diameter: 1.5, segments: 20 });
  return Object.assign(mesh, { material, position: new B.Vector3(2 * i - 3, 0.9, 0) });
});

const posts = B.CreateBox('posts', { width: 0.4, depth: 0.4, height: 2 });
posts.material = new B.StandardMaterial('paint');
posts.thinInstanceAdd(times(16, (i) => B.Matrix.Translation(0.7 * i - 5, scatter(i), 3)));
const colors = times(16, (i) => B.Color4.FromHexString(`${PALETTE[i % PALETTE.length]}ff`).asArray());
posts.thinInstanceSetBuffer('color', Float32Array.from(colors.flat()), 4);
for (const generator of shadows) for (const mesh of [...exhibits, posts]) generator.addShadowCaster(mesh);

// Simulated by transform feedback.
const fountain = new B.GPUParticleSystem('fountain', { capacity: 600, randomTextureSize: 1024 }, scene);
Object.assign(fountain, {
  particleTexture: texture(spark()),
  emitter: new B.Vector3(0, 0, -2),
  emitRate: 400,
  updateSpeed: 0.05,
  gravity: new B.Vector3(0, -3, 0),
  minEmitPower: 2,
  maxEmitPower: 3,
  minSize: 0.05,
  maxSize: 0.15,
  maxLifeTime: 1.5,
  preWarmCycles: 30,
});
fountain.createConeEmitter(0.2, 1);
fountain.start();

new B.GlowLayer('glow', scene, { mainTextureFixedSize: 256 }).intensity = 0.5;
new B.HighlightLayer('selection', scene).addMesh(exhibits[0], B.Color3.Yellow());
const pipeline = new B.DefaultRenderingPipeline('pipeline', true, scene, [camera]);
Object.assign(pipeline, { samples: 4, bloomEnabled: true, fxaaEnabled: true });
Object.assign(pipeline.imageProcessing, { toneMappingEnabled: true, vignetteEnabled: true, exposure: 1.2 });

await scene.whenReadyAsync(true);
await drawUntil(
  (frames) => frames >= 3 && engine.areAllEffectsReady(),
  () => scene.render(),
);
engine.runRenderLoop(() => scene.render());
announceReady();
