import * as THREE from 'three';
import { bricks, PALETTE, ripples, scatter, sky } from './art.ts';
import { HEIGHT, WIDTH } from './page.ts';

function tiled(canvas: HTMLCanvasElement, repeats: number, colorSpace: THREE.ColorSpace): THREE.Texture {
  const texture = new THREE.CanvasTexture(canvas, THREE.UVMapping, THREE.RepeatWrapping, THREE.RepeatWrapping);
  texture.repeat.setScalar(repeats);
  texture.colorSpace = colorSpace;
  return texture;
}

/** What both of three.js's renderers draw: physical materials under a sky, a sun and a lamp, with shadows. */
export function courtyard(): { scene: THREE.Scene; camera: THREE.Camera } {
  const scene = new THREE.Scene();
  const panorama = new THREE.CanvasTexture(sky(), THREE.EquirectangularReflectionMapping);
  panorama.colorSpace = THREE.SRGBColorSpace;
  scene.environment = scene.background = panorama;
  scene.environmentIntensity = 0.4;
  scene.fog = new THREE.Fog('#d9c0a0', 10, 30);

  const sun = new THREE.DirectionalLight('#fff1dc', 2.5);
  sun.position.set(-4, 6, 3);
  const lamp = new THREE.PointLight('#ff9040', 20);
  lamp.position.set(1.2, 2, 1.5);
  sun.castShadow = lamp.castShadow = true;

  const floor = new THREE.Mesh(
    new THREE.CircleGeometry(9, 48).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ map: tiled(bricks(), 5, THREE.SRGBColorSpace), roughness: 0.8 }),
  );
  floor.receiveShadow = true;

  const finishes: THREE.MeshPhysicalMaterialParameters[] = [
    { color: '#b01818', clearcoat: 1, roughness: 0.5, normalMap: tiled(ripples(), 3, THREE.NoColorSpace) },
    { color: '#ffd27a', metalness: 1, roughness: 0.25, iridescence: 1 },
    { transmission: 1, thickness: 0.8, roughness: 0.15 },
    { color: '#23307a', sheen: 1, sheenColor: '#c0c8ff', emissive: '#102040' },
  ];
  const exhibits = finishes.map((finish, i) => {
    const shape = i % 2 ? new THREE.TorusKnotGeometry(0.5, 0.18, 96, 16) : new THREE.SphereGeometry(0.75, 48, 24);
    const mesh = new THREE.Mesh(shape, new THREE.MeshPhysicalMaterial(finish));
    mesh.position.set(2 * i - 3, 0.9, 0);
    return Object.assign(mesh, { castShadow: true, receiveShadow: true });
  });

  const posts = new THREE.InstancedMesh(new THREE.BoxGeometry(0.4, 1, 0.4), new THREE.MeshStandardMaterial(), 24);
  for (let i = 0; i < posts.count; i++) {
    const [angle, height] = [(Math.PI * i) / (posts.count - 1), 1 + 1.5 * scatter(i)];
    const matrix = new THREE.Matrix4().makeScale(1, height, 1);
    posts.setMatrixAt(i, matrix.setPosition(5 * Math.cos(angle), height / 2, -4 * Math.sin(angle)));
    posts.setColorAt(i, new THREE.Color(PALETTE[i % PALETTE.length]));
  }
  posts.castShadow = true;
  scene.add(sun, lamp, floor, ...exhibits, posts);

  const camera = new THREE.PerspectiveCamera(45, WIDTH / HEIGHT, 0.5, 50);
  camera.position.set(0.6, 3.2, 8);
  camera.lookAt(0, 0.7, 0);
  return { scene, camera };
}
