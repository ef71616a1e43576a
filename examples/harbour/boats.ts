import * as THREE from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { lantern } from './lanterns.ts';
import { glow, materials, surface } from './materials.ts';
import { type Actor, group, part, type Pose, times, type Triple, withShadows } from './parts.ts';
import { rope, saggingLine } from './rope.ts';
import { textures } from './textures.ts';

// A boat is 6 long, with its bow towards +x. `along` runs from 0 at the stern to 1 at the bow.
const halfBeam = (along: number) => Math.sin(Math.PI * along) ** 0.6;
const sheer = (along: number) => 0.62 + 1.5 * (along - 0.42) ** 2;

/** `across` runs from 0 at one gunwale, under the keel, to 1 at the other. */
function hullPoint(along: number, across: number, point = new THREE.Vector3()): THREE.Vector3 {
  const depth = Math.sin(Math.PI * across) ** 1.5;
  const x = (along - 0.5) * (6 - 1.1 * depth);
  return point.set(x, THREE.MathUtils.lerp(sheer(along), -0.25, depth), halfBeam(along) * Math.cos(Math.PI * across));
}

function floorPoint(along: number, across: number, point: THREE.Vector3): void {
  point.set((along - 0.5) * 5.3, 0.25, 0.84 * halfBeam(along) * (1 - 2 * across));
}

/** A triangle with a belly of wind in it. */
function sail(tack: Triple, clew: Triple, head: Triple): THREE.BufferGeometry {
  const point = (u: number, v: number, target: THREE.Vector3) => {
    target.set(...tack).lerp(new THREE.Vector3(...clew), u);
    target.lerp(new THREE.Vector3(...head), 0.995 * v);
    const belly = Math.sin(Math.PI * u) * Math.sin(Math.PI * (0.15 + 0.85 * v));
    target.z += 0.4 * belly;
    target.x -= 0.3 * u * Math.sin(Math.PI * v);
  };
  return new ParametricGeometry(point, 10, 14);
}

// Made anew for each use, since a draw is named after its vertex array.
const spar = () => new THREE.CylinderGeometry(0.035, 0.06, 1, 8);
const box = () => new THREE.BoxGeometry();

const rim = times(40, (step) => hullPoint(1 - Math.abs(1 - step / 20), step < 20 ? 0 : 1));
const shapes = {
  hull: new ParametricGeometry(hullPoint, 24, 12),
  floor: new ParametricGeometry(floorPoint, 16, 1),
  gunwale: new THREE.TubeGeometry(new THREE.CatmullRomCurve3(rim, true), 60, 0.06, 5, true),
  mainsail: sail([0.45, 1.75, 0], [-2.7, 1.85, 0], [0.45, 6.7, 0]),
  jib: sail([2.95, 1.25, 0], [0.85, 1.4, 0.3], [0.6, 6.2, 0]),
  pennant: sail([0.5, 6.75, 0], [0.5, 7.05, 0], [-0.5, 6.85, 0]).scale(1, 1, 0.1),
};

const bothSides = { side: THREE.DoubleSide };
const floorboards = surface('Floorboards', { map: textures.plank, ...bothSides });
const bunting = surface('Pennant', { color: 0xd8382a, emissive: 0x501008, ...bothSides });
// The emission stands in for the sun shining through the cloth.
const backlit = { emissive: 0xff9a48, emissiveMap: textures.canvas, emissiveIntensity: 0.55 };
const sailcloth = surface('Sailcloth', { map: textures.canvas, ...backlit, ...bothSides });
const porthole = glow('Cabin light', 0xffa850, 3);

function hull(color: number): THREE.Object3D[] {
  const paint = surface('Hull paint', { color, map: textures.strakes, roughness: 0.4, ...bothSides });
  return [
    part('Hull', shapes.hull, paint),
    part('Floorboards', shapes.floor, floorboards),
    part('Gunwale', shapes.gunwale, materials.whitePaint),
  ];
}

function sailingBoat(color: number, pose: Pose): THREE.Group {
  return group(
    pose,
    ...hull(color),
    part('Cabin', box(), materials.whitePaint, { at: [-0.6, 0.7, 0], scale: [1.7, 0.9, 1.1] }),
    part('Cabin roof', box(), materials.timber, { at: [-0.6, 1.18, 0], scale: [1.9, 0.07, 1.3] }),
    ...[-1.1, -0.6, -0.1].map((x) =>
      part('Porthole', box(), porthole, { at: [x, 0.94, 0], scale: [0.24, 0.17, 1.12] }),
    ),
    part('Mast', spar(), materials.timber, { at: [0.5, 3.65, 0], scale: [1.3, 6.9, 1.3] }),
    part('Boom', spar(), materials.timber, { at: [-1.15, 1.76, 0], turn: [0, 0, 1.54], scale: [1, 3.4, 1] }),
    part('Mainsail', shapes.mainsail, sailcloth),
    part('Jib', shapes.jib, sailcloth),
    part('Pennant', shapes.pennant, bunting),
    rope('Forestay', saggingLine([3, 1.12, 0], [0.5, 6.6, 0], 0), 0.012, materials.iron),
    lantern({ at: [-2.8, 1.1, 0] }),
  );
}

function rowingBoat(color: number, pose: Pose): THREE.Group {
  const thwart = (x: number) => part('Thwart', box(), materials.deck, { at: [x, 0.55, 0], scale: [0.45, 0.07, 1.7] });
  const oar = (z: number) =>
    part('Oar', spar(), materials.rope, { at: [0, 0.7, z], turn: [0, z / 2, 1.52], scale: [1.2, 4, 1.2] });
  return group(pose, ...hull(color), ...[-1.2, 0, 1.2].map(thwart), oar(-0.3), oar(0.4));
}

export function createBoats(): Actor {
  const near = [
    sailingBoat(0x2aa5b5, { at: [-7, 0, -8], turn: [0, 0.3, 0] }),
    rowingBoat(0xe0583a, { at: [-2.3, 0, 1.2], turn: [0, 0.75, 0], scale: 0.55 }),
  ].map(withShadows);
  const far = [
    sailingBoat(0xb8342c, { at: [0.3, 0, -50], turn: [0, 2.6, 0], scale: 0.95 }),
    sailingBoat(0x2c4a8f, { at: [-19, 0, -120], turn: [0, -0.3, 0] }),
  ];
  const boats = [...near, ...far];
  return {
    root: group({}, ...boats),
    animate(seconds) {
      boats.forEach((boat, index) => {
        boat.position.y = 0.03 * Math.sin(1.1 * seconds + index);
        boat.rotation.x = 0.04 * Math.sin(0.8 * seconds + 2 * index);
      });
    },
  };
}
