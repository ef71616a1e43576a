import * as THREE from 'three';
import { materials } from './materials.ts';
import { type Actor, group, instances, part, type Pose, times, withShadows } from './parts.ts';
import { seeded } from './random.ts';
import { rope, saggingLine } from './rope.ts';

/** Everything on the pier is placed in this frame: the deck is at height 0, and it runs out to sea along -z. */
export const onPier: Pose = { at: [2.6, 1, 4], turn: [0, -0.04, 0] };

const halfWidth = 2.3;
const pileSpacing = 3.2;

function createDeck(): THREE.InstancedMesh {
  const random = seeded(1);
  const poses = times(86, (index): Pose => {
    const flipped = Math.round(random(0, 1)) * Math.PI;
    const turn = [0, flipped + random(-0.006, 0.006), 0] as const;
    return { at: [random(-0.07, 0.07), random(-0.05, -0.035), 5 - index * 0.3], turn };
  });
  const deck = instances('Deck planks', new THREE.BoxGeometry(2 * halfWidth, 0.08, 0.275), materials.deck, poses);
  poses.forEach((_, index) => deck.setColorAt(index, new THREE.Color().setHSL(0.08, random(0, 0.3), random(0.5, 0.9))));
  return deck;
}

function createPiles(side: number): THREE.Object3D[] {
  const random = seeded(2 + side);
  const pile = new THREE.CylinderGeometry(0.14, 0.17, 2.4, 14);
  const x = side * (halfWidth + 0.08);
  const zOf = (index: number) => 1.4 - index * pileSpacing;
  const lashings = times(24, (index): Pose => {
    return { at: [x, 0.5 + 0.052 * (index % 3), zOf(Math.floor(index / 3))], turn: [Math.PI / 2 + 0.08, 0, 0] };
  });
  return [
    ...times(8, (index) => part('Pile', pile, materials.timber, { at: [x, random(-0.4, -0.3), zOf(index)] })),
    ...times(7, (index) =>
      rope('Handrope', saggingLine([x, 0.55, zOf(index)], [x, 0.55, zOf(index + 1)], 0.24), 0.026),
    ),
    instances('Lashings', new THREE.TorusGeometry(0.155, 0.028, 6, 14), materials.rope, lashings),
    part('Stringer', new THREE.BoxGeometry(0.16, 0.26, 26), materials.timber, { at: [side * 2.1, -0.22, -7.8] }),
  ];
}

export function createPier(): Actor {
  return { root: withShadows(group(onPier, createDeck(), ...createPiles(-1), ...createPiles(1))) };
}
