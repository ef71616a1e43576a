import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { baked, type Pose, times, type Triple } from '../parts.ts';
import { type Joint, jointNames, parentOf, restPosition } from './skeleton.ts';

export const blendShapes = ['smile', 'blink'] as const;

interface Piece {
  readonly shape: THREE.BufferGeometry;
  readonly joint: Joint;
  readonly color: number;
  /** Shares its weight with the parent joint above its own, so that the skin bends smoothly. */
  readonly bends?: boolean;
  /** How far each blend shape moves a vertex upwards. */
  readonly lifts?: Partial<Record<(typeof blendShapes)[number], (vertex: THREE.Vector3) => number>>;
}

const [skin, navy, white, red, ginger, dark] = [0xf0b48c, 0x24386b, 0xf5f2ea, 0xd0352a, 0xa8501e, 0x1c1618];

const ball = (at: Triple, scale: Pose['scale']) => baked(new THREE.SphereGeometry(1, 12, 8), { at, scale });
const limb = (top: number, bottom: number, height: number, pose: Pose) =>
  baked(new THREE.CylinderGeometry(top, bottom, height, 12, Math.ceil(height / 0.07)), pose);

function torso(): Piece[] {
  const girth = (band: number) => 0.19 + 0.03 * Math.sin(band * 0.33);
  const stripes = times(9, (band): Piece => {
    const shape = limb(girth(band + 1), girth(band), 0.052, { at: [0, 0.9 + 0.052 * band, 0], scale: [1, 1, 0.78] });
    return { shape, joint: 'chest', color: band % 2 ? navy : white, bends: true };
  });
  return [
    ...stripes,
    { shape: ball([0, 1.33, 0], [0.25, 0.1, 0.155]), joint: 'chest', color: white },
    { shape: ball([0, 1.41, 0], [0.125, 0.045, 0.125]), joint: 'chest', color: red },
    { shape: ball([0, 1.32, 0.15], [0.045, 0.085, 0.025]), joint: 'chest', color: red },
    { shape: ball([0, 0.84, 0], [0.205, 0.14, 0.16]), joint: 'hips', color: navy },
  ];
}

function head(): Piece[] {
  const pieces: Omit<Piece, 'joint'>[] = [
    { shape: ball([0, 1.59, 0], [0.155, 0.17, 0.155]), color: skin },
    { shape: ball([0, 1.58, 0.16], 0.034), color: 0xe8967a },
    { shape: ball([0, 1.5, 0.035], [0.15, 0.105, 0.14]), color: ginger },
    {
      shape: ball([0, 1.515, 0.165], [0.055, 0.012, 0.018]),
      color: white,
      lifts: { smile: ({ x, y }) => 9 * x * x + 0.5 * (y - 1.53) },
    },
    { shape: limb(0.155, 0.155, 0.05, { at: [0, 1.715, 0] }), color: navy },
    { shape: ball([0, 1.765, 0], [0.2, 0.055, 0.2]), color: white },
    { shape: ball([0, 1.835, 0], 0.035), color: red },
    ...[-1, 1].flatMap((side): Omit<Piece, 'joint'>[] => [
      {
        shape: ball([0.06 * side, 1.63, 0.135], [0.017, 0.022, 0.015]),
        color: dark,
        lifts: { blink: ({ y }) => 0.85 * (1.63 - y) },
      },
      { shape: ball([0.063 * side, 1.668, 0.128], [0.034, 0.01, 0.015]), color: ginger, lifts: { smile: () => 0.008 } },
      { shape: ball([0.155 * side, 1.59, 0], [0.02, 0.036, 0.026]), color: skin },
    ]),
  ];
  return pieces.map((piece) => ({ ...piece, joint: 'head' }));
}

function armAndLeg(side: 'left' | 'right'): Piece[] {
  const [armX, legX] = [restPosition(`${side}Arm`).x, restPosition(`${side}Leg`).x];
  return [
    { shape: ball([armX, 1.33, 0], 0.078), joint: `${side}Arm`, color: white },
    { shape: limb(0.076, 0.07, 0.16, { at: [armX, 1.25, 0] }), joint: `${side}Arm`, color: white },
    { shape: limb(0.072, 0.07, 0.04, { at: [armX, 1.15, 0] }), joint: `${side}Arm`, color: navy },
    { shape: limb(0.06, 0.046, 0.34, { at: [armX, 0.98, 0] }), joint: `${side}Forearm`, color: skin, bends: true },
    { shape: ball([armX, 0.77, 0], [0.06, 0.075, 0.04]), joint: `${side}Forearm`, color: skin },
    { shape: limb(0.1, 0.088, 0.76, { at: [legX, 0.46, 0] }), joint: `${side}Leg`, color: navy, bends: true },
    { shape: ball([legX, 0.05, 0.05], [0.085, 0.065, 0.16]), joint: `${side}Leg`, color: dark },
  ];
}

function rigged({ shape, joint, color, bends, lifts }: Piece): THREE.BufferGeometry {
  const positions = shape.getAttribute('position');
  const vertices = times(positions.count, (index) => new THREE.Vector3().fromBufferAttribute(positions, index));
  const perVertex = (size: number, value: (vertex: THREE.Vector3) => number[]) =>
    new THREE.Float32BufferAttribute(vertices.flatMap(value), size);
  const pair = [jointNames.indexOf(joint), jointNames.indexOf(parentOf(joint) ?? joint), 0, 0];
  const weights = ({ y }: THREE.Vector3) => {
    const above = THREE.MathUtils.smoothstep(y - restPosition(joint).y, -0.08, 0.08);
    // The chest's parent lies below it; a limb's lies above.
    const ofParent = bends ? (joint === 'chest' ? 1 - above : above) : 0;
    return [1 - ofParent, ofParent, 0, 0];
  };
  const rgb = new THREE.Color(color).toArray();

  shape.morphTargetsRelative = true;
  shape.morphAttributes.position = blendShapes.map((name) =>
    Object.assign(
      perVertex(3, (vertex) => [0, lifts?.[name]?.(vertex) ?? 0, 0]),
      { name },
    ),
  );
  return shape
    .setAttribute(
      'color',
      perVertex(3, () => rgb),
    )
    .setAttribute(
      'skinIndex',
      perVertex(4, () => pair),
    )
    .setAttribute('skinWeight', perVertex(4, weights));
}

export function createBody(): THREE.BufferGeometry {
  const body = mergeGeometries([...torso(), ...head(), ...armAndLeg('left'), ...armAndLeg('right')].map(rigged));
  return Object.assign(body, { morphTargetsRelative: true });
}
