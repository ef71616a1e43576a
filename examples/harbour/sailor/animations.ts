import * as THREE from 'three';
import { times, type Triple } from '../parts.ts';
import { blendShapes } from './body.ts';
import type { Joint } from './skeleton.ts';

/** A joint's angles, given a swing that goes from 0 to 1, to -1 and back over the clip. */
type Motion = Partial<Record<Joint, (swing: number) => Triple>>;

function loop(name: string, duration: number, motion: Motion): THREE.AnimationClip {
  const moments = times(17, (key) => (duration * key) / 16);
  const tracks = Object.entries(motion).map(([joint, anglesAt]) => {
    const values = moments.flatMap((moment) => {
      const angles = anglesAt(Math.sin((2 * Math.PI * moment) / duration));
      return new THREE.Quaternion().setFromEuler(new THREE.Euler(...angles)).toArray();
    });
    return new THREE.QuaternionKeyframeTrack(`${joint}.quaternion`, moments, values);
  });
  return new THREE.AnimationClip(name, duration, tracks);
}

const stand = loop('Stand', 4, {
  hips: (swing) => [0, 0.05 * swing, 0],
  head: (swing) => [-0.1, 0.15 * swing, 0],
  leftArm: () => [0.2, 0, 0.65],
  leftForearm: () => [-0.3, 0, -1.4],
  leftLeg: () => [0, 0.2, 0.1],
  rightLeg: () => [0, -0.2, -0.1],
});

const sway = loop('Sway', 3, {
  hips: (swing) => [0, 0, 0.06 * swing],
  head: (swing) => [-0.1, 0, 0.15 * swing],
  leftArm: () => [0.2, 0, 0.8],
  leftForearm: () => [-0.3, 0, -1.6],
  leftLeg: (swing) => [-0.1, 0.3, 0.14 - 0.06 * swing],
  rightLeg: (swing) => [0.1, -0.3, -0.14 - 0.06 * swing],
});

const wave = loop('Wave', 0.9, {
  rightArm: (swing) => [0, 0, -2.05 + 0.1 * swing],
  rightForearm: (swing) => [0, 0, -0.7 + 0.4 * swing],
});

const breathe = loop('Breathe', 2.6, {
  chest: (swing) => [-0.04 * swing, 0, 0],
  head: (swing) => [0.05 * swing, 0, 0],
});

function influence(shape: (typeof blendShapes)[number], moments: number[], values: number[]): THREE.KeyframeTrack {
  return new THREE.NumberKeyframeTrack(`.morphTargetInfluences[${blendShapes.indexOf(shape)}]`, moments, values);
}

const expression = new THREE.AnimationClip('Expression', 3, [
  influence('smile', [0, 1.2, 3], [0.5, 1, 0.5]),
  influence('blink', [0, 2.2, 2.3, 2.4, 3], [0.15, 0.15, 1, 0.15, 0.15]),
]);

export function playAnimations(sailor: THREE.SkinnedMesh): THREE.AnimationMixer {
  const mixer = new THREE.AnimationMixer(sailor);
  // Blended: two clips share the same joints by weight.
  mixer.clipAction(stand).setEffectiveWeight(0.6).play();
  mixer.clipAction(sway).setEffectiveWeight(0.4).play();
  // Partial: each moves only what the others leave alone.
  mixer.clipAction(wave).play();
  mixer.clipAction(expression).play();
  // Additive: laid over the result.
  mixer.clipAction(THREE.AnimationUtils.makeClipAdditive(breathe.clone())).play();
  return mixer;
}
