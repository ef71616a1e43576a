import * as THREE from 'three';
import { lantern, lanternLight } from './lanterns.ts';
import { materials, surface } from './materials.ts';
import { type Actor, group, part, posed, times, withShadows } from './parts.ts';
import { onPier } from './pier.ts';
import { textures } from './textures.ts';

/** As x, height of the base, z, size and heading. */
const crates = [
  [1.25, 0, 0.7, 0.85, 0.25],
  [1.4, 0, -1.5, 0.95, -0.1],
  [0.5, 0, -1.9, 0.75, 0.35],
  [1.15, 0.95, -1.55, 0.7, 0.45],
  [1.5, 0, -2.7, 0.9, 0.05],
  [0.15, 0, 1.45, 0.5, -0.45],
  [1.5, 0, -6, 1, 0.1],
  [1.45, 1, -6, 0.7, -0.3],
  [0.6, 0, -6.5, 0.7, 0.5],
  [-1.5, 0, -9.5, 0.8, 0.2],
  [-1.55, 0.8, -9.5, 0.55, -0.3],
  [1.4, 0, -12, 0.9, 0],
  [1.3, 0, -13.1, 0.9, 0.3],
  [1.35, 0.9, -12.5, 0.8, -0.2],
  [-1.3, 0, -17, 0.9, 0.4],
] as const;

/** As x and z. */
const barrels = [
  [0.5, 0.1],
  [1.2, -0.4],
  [1.55, -4.1],
  [-1.6, -6.6],
  [-1.55, -7.4],
  [1.5, -9.6],
  [0.8, -10],
  [-1.5, -14.5],
] as const;

function createCrates(): THREE.Mesh[] {
  // A deliberate fault: 432 triangles where 12 would do.
  const box = new THREE.BoxGeometry(1, 1, 1, 6, 6, 6);
  const material = surface('Crate', { map: textures.crate, normalMap: textures.crateNormal, roughness: 0.7 });
  return crates.map(([x, base, z, size, heading]) =>
    part('Crate', box, material, { at: [x, base + size / 2, z], turn: [0, heading, 0], scale: size }),
  );
}

function createBarrels(): THREE.Object3D[] {
  const outline = times(11, (ring) => new THREE.Vector2(0.27 + 0.07 * Math.sin((ring / 10) * Math.PI), ring * 0.088));
  // A deliberate fault: with no index, each vertex is shaded six times.
  const body = new THREE.LatheGeometry(outline, 28).toNonIndexed();
  const lid = new THREE.CircleGeometry(0.28, 28);
  const maps = { map: textures.barrel, roughnessMap: textures.barrelFinish, metalnessMap: textures.barrelFinish };
  const material = surface('Barrel', { ...maps, roughness: 1, metalness: 1, side: THREE.DoubleSide });
  return barrels.map(([x, z]) =>
    group(
      { at: [x, 0, z], turn: [0, z, 0] },
      part('Barrel', body, material),
      part('Barrel lid', lid, materials.deck, { at: [0, 0.84, 0], turn: [-Math.PI / 2, 0, 0] }),
    ),
  );
}

function createCoil(): THREE.Mesh {
  const spiral = times(40, (step) => {
    const radius = 0.1 + step * 0.006;
    return new THREE.Vector3().setFromCylindricalCoords(radius, step * 0.7, 0.11 - step * 0.002);
  });
  const tube = new THREE.TubeGeometry(new THREE.CatmullRomCurve3(spiral), 90, 0.028, 5);
  return part('Coiled rope', tube, materials.rope, { at: [-0.9, 0, 1.6] });
}

function createLifebuoy(): THREE.Group {
  const quarter = new THREE.TorusGeometry(0.27, 0.075, 10, 8, Math.PI / 4);
  const paints = [materials.redPaint, materials.whitePaint];
  const pieces = times(8, (n) => part('Lifebuoy', quarter, paints[n % 2], { turn: [0, 0, (n * Math.PI) / 4] }));
  return group({ at: [1.3, 0.34, 1.3], turn: [-0.25, 0.2, 0.3] }, ...pieces);
}

export function createCargo(): Actor {
  const cargo = withShadows(group({}, ...createCrates(), ...createBarrels(), createCoil(), createLifebuoy()));
  const lamp = lantern({ at: [0.15, 0.68, 1.45] }).add(posed(lanternLight(3.5), { at: [-0.35, 0.45, 0.3] }));
  return { root: group(onPier, cargo, lamp) };
}
