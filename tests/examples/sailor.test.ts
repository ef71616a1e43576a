import { expect, test } from 'vitest';
import { createSailor } from '../../examples/harbour/sailor/sailor.ts';

const { root, animate } = createSailor();

function poseAt(seconds) {
  animate(seconds);
  const angles = (joint) => root.getObjectByName(joint).quaternion.toArray();
  return {
    blended: angles('hips'),
    partial: angles('rightForearm'),
    additive: angles('chest'),
    blendShapes: [...root.getObjectByName('Sailor').morphTargetInfluences],
  };
}

test.each(['blended', 'partial', 'additive', 'blendShapes'])('the %s animation moves the sailor', (layer) => {
  expect(poseAt(4.2)[layer]).not.toEqual(poseAt(4)[layer]);
});

test('his pose depends on the time alone', () => {
  const pose = poseAt(4);
  poseAt(9.7);
  expect(poseAt(4)).toEqual(pose);
});
