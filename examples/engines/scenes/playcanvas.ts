import * as pc from 'playcanvas';
import { bricks, PALETTE, ripples, scatter, sky, spark, times } from './art.ts';
import { addCanvas, announceReady } from './page.ts';

const app = new pc.Application(addCanvas(), { graphicsDeviceOptions: { antialias: false } });
const device = app.graphicsDevice;

function texture(canvas: HTMLCanvasElement, options: ConstructorParameters<typeof pc.Texture>[1] = {}): pc.Texture {
  const made = new pc.Texture(device, { format: pc.PIXELFORMAT_SRGBA8, ...options });
  made.setSource(canvas);
  return made;
}

function material(settings: Partial<pc.StandardMaterial>): pc.StandardMaterial {
  const made = Object.assign(new pc.StandardMaterial(), { useMetalness: true, metalness: 0, gloss: 0.5 }, settings);
  made.update();
  return made;
}

function add(component: 'render' | 'light' | 'camera' | 'particlesystem', data: object, at: number[]): pc.Entity {
  const entity = new pc.Entity();
  entity.setPosition(new pc.Vec3(at));
  app.root.addChild(entity);
  entity.addComponent(component, data);
  return entity;
}

const colorAt = (i: number) => new pc.Color().fromString(PALETTE[i % PALETTE.length]);

const panorama = texture(sky(), { projection: pc.TEXTUREPROJECTION_EQUIRECT });
const lighting = pc.EnvLighting.generateLightingSource(panorama, { size: 32 });
app.scene.envAtlas = pc.EnvLighting.generateAtlas(lighting, { numReflectionSamples: 16, numAmbientSamples: 32 });
app.scene.skybox = pc.EnvLighting.generateSkyboxCubemap(panorama, 64);

const shadow = { castShadows: true, shadowResolution: 1024, shadowBias: 0.2, normalOffsetBias: 0.05 };
const sun = { ...shadow, type: 'directional', intensity: 1.2, shadowDistance: 20, numCascades: 2 };
add('light', sun, [0, 0, 0]).setEulerAngles(45, -50, 0);
add('light', { ...shadow, type: 'spot', intensity: 3, range: 10, color: colorAt(1) }, [2, 4, 1]);
// Clustered lighting reads these from textures.
for (let i = 0; i < 12; i++) {
  add('light', { type: 'omni', color: colorAt(i), range: 1.6, intensity: 3 }, [0.8 * i - 4.4, 0.4, 2 + scatter(i)]);
}

const paving = material({ diffuseMap: texture(bricks()), diffuseMapTiling: new pc.Vec2(4, 4) });
add('render', { type: 'plane', material: paving }, [0, 0, 0]).setLocalScale(16, 1, 14);
const finishes: Partial<pc.StandardMaterial>[] = [
  { diffuse: colorAt(0), clearCoat: 1, normalMap: texture(ripples(), { format: pc.PIXELFORMAT_RGBA8 }) },
  { diffuse: colorAt(1), metalness: 1, gloss: 0.8 },
  { diffuse: colorAt(3), opacity: 0.5, blendType: pc.BLEND_NORMAL, gloss: 0.9 },
  { emissive: colorAt(5), emissiveIntensity: 4 },
];
finishes.forEach((finish, i) => {
  const type = ['sphere', 'torus', 'capsule', 'cone'][i];
  const exhibit = add('render', { type, material: material(finish) }, [2 * i - 3, 1, 0]);
  exhibit.setLocalScale(1.3, 1.3, 1.3);
  exhibit.setEulerAngles(50, 20 * i, 0);
});

const matrices = times(16, (i) => {
  const scale = new pc.Vec3(0.4, 2, 0.4);
  return [...new pc.Mat4().setTRS(new pc.Vec3(0.7 * i - 5, scatter(i), -3), pc.Quat.IDENTITY, scale).data];
});
const data = Float32Array.from(matrices.flat()).buffer;
const instances = new pc.VertexBuffer(device, pc.VertexFormat.getDefaultInstancingFormat(device), 16, { data });
const posts = add('render', { type: 'box', material: material({ diffuse: colorAt(4) }) }, [0, 0, 0]);
posts.render!.meshInstances[0].setInstancing(instances);

// Simulated in float textures.
const embers = {
  numParticles: 200,
  lifetime: 2,
  rate: 0.01,
  preWarm: true,
  colorMap: texture(spark()),
  blendType: pc.BLEND_ADDITIVEALPHA,
  emitterExtents: new pc.Vec3(8, 0, 4),
  scaleGraph: new pc.Curve([0, 0.06]),
  velocityGraph: new pc.CurveSet([
    [0, 0],
    [0, 1.5],
    [0, 0],
  ]),
};
add('particlesystem', embers, [0, 0, 0]);

const camera = add('camera', { nearClip: 0.5, farClip: 60 }, [0.6, 3.2, 8]);
camera.lookAt(0, 0.7, 0);
const frame = new pc.CameraFrame(app, camera.camera!);
Object.assign(frame.rendering, { samples: 4, toneMapping: pc.TONEMAP_ACES });
frame.bloom.intensity = 0.03;
frame.vignette.intensity = 0.4;
frame.ssao.type = pc.SSAOTYPE_LIGHTING;
frame.update();

app.start();
announceReady();
