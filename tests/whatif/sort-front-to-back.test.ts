import fc from 'fast-check';
import { expect, it } from 'vitest';
import { contextsOf } from '../capture/script.ts';
import { rectangles, replayed, tried } from './replayed.ts';

const order = (capture) => contextsOf(capture, 'draw').map(({ operation }) => operation.first / 4);
const switched = (capability, on = true) => ({
  before: (gl) => gl[on ? 'enable' : 'disable'](gl[capability]),
  after: (gl) => gl[on ? 'disable' : 'enable'](gl[capability]),
});

it('shades each pixel once where three layers were drawn back to front', async () => {
  const capture = rectangles([{ depths: [0.5] }, { depths: [0] }, { depths: [-0.5] }]);
  const sorted = await tried('sort-front-to-back', capture);
  const [before, after] = [await replayed(capture), await replayed(sorted.capture)];
  expect([before.shaded, after.shaded]).toEqual([3 * 256, 256]);
  expect(after.picture).toEqual(before.picture);
  expect(sorted.comment).toContain('Reordered 2 opaque draws');
});

it('moves a draw ahead of a floor that spans its depth', async () => {
  const capture = rectangles([{ depths: [-0.9, 0.9] }, { left: 0, depths: [-0.5] }]);
  expect(order((await tried('sort-front-to-back', capture)).capture)).toEqual([1, 0]);
});

it.each([
  ['are in order', [{ depths: [0] }, { depths: [0.5] }]],
  ['cover nothing', [{ depths: [0] }, { depths: [5] }, { depths: [0.5] }]],
  ['blend', [{ depths: [0.5] }, { depths: [0], ...switched('BLEND') }]],
  ['tie', [{ left: -15 / 16, right: 17 / 16, depths: [0, 0.5] }, { depths: [0] }]],
])('leaves alone draws that %s', async (_, list) => {
  const capture = rectangles(list);
  expect((await tried('sort-front-to-back', capture)).capture).toBe(capture);
});

it('never changes the picture', async () => {
  const everyFace = (gl, action) => gl.stencilOp(gl.KEEP, gl.KEEP, action);
  const extras = fc.constantFrom(
    ...new Array(8).fill({}),
    switched('BLEND'),
    switched('DEPTH_TEST', false),
    { before: (gl) => gl.depthFunc(gl.LESS), after: (gl) => gl.depthFunc(gl.LEQUAL) },
    { before: (gl) => gl.depthMask(false), after: (gl) => gl.depthMask(true) },
    { before: (gl) => gl.colorMask(false, true, true, true), after: (gl) => gl.colorMask(true, true, true, true) },
    { before: (gl) => (gl.enable(gl.STENCIL_TEST), everyFace(gl, gl.INCR)), after: (gl) => everyFace(gl, gl.KEEP) },
    { before: (gl) => gl.stencilFunc(gl.EQUAL, 0, 255) },
    { after: (gl) => gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array(36).fill(0.3)) },
  );
  const depth = fc.constantFrom(-0.5, 0, 0.25, 0.5);
  const rectangle = fc
    .tuple(
      fc.constantFrom(-1, -0.5, 0),
      fc.constantFrom(0.3, 1),
      fc.array(depth, { minLength: 1, maxLength: 2 }),
      extras,
    )
    .map(([left, right, depths, extra]) => ({ left, right, depths, ...extra }));
  let changed = 0;
  const property = fc.asyncProperty(fc.array(rectangle, { minLength: 3, maxLength: 9 }), async (list) => {
    const capture = rectangles(list, { stencil: true });
    const sorted = (await tried('sort-front-to-back', capture)).capture;
    if (sorted === capture) return;
    changed++;
    expect((await replayed(sorted)).picture).toEqual((await replayed(capture)).picture);
  });
  await fc.assert(property, { seed: 8, numRuns: 120 });
  expect(changed).toBeGreaterThan(40);
});
