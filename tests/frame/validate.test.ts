import { expect, it } from 'vitest';
import { validate } from '../../src/frame/validate.ts';
import { TEXTURED, captureOf, contextsOf } from '../capture/script.ts';

const TWO_TYPES = `precision highp float; uniform sampler2D flat2d; uniform samplerCube sky;
  void main() { gl_FragColor = texture2D(flat2d, vec2(0)) + textureCube(sky, vec3(1)); }`;

function lastDraw(fault) {
  const capture = captureOf((gl) => {
    gl.program();
    gl.positions(new Array(9).fill(0));
    fault(gl);
    gl.rejected(gl.draw);
  });
  return { capture, draw: contextsOf(capture, 'draw').at(-1) };
}

it.each([
  ['No program is in use', (gl) => gl.useProgram(null)],
  ['it has no attachment', (gl) => gl.drawTo(null)],
  ['Attribute position needs 3 elements, but its buffer has only 2', (gl) => gl.positions(new Array(8).fill(0))],
  ['Attribute position is enabled, but has no buffer', (gl) => gl.deleteBuffer(gl.positions([]))],
  ['Attribute position is float, but is given int data', (gl) => gl.vertexAttribIPointer(0, 1, gl.INT, 0, 0)],
  ['flat2d and sky are of different types, but both use texture unit 0', (gl) => gl.program({ fragment: TWO_TYPES })],
  ['Feedback loop: map samples', (gl) => (gl.program({ fragment: TEXTURED }), gl.drawTo(gl.texture(1, 1)))],
  [
    'drawing to rgba16f needs an extension',
    (gl) => gl.drawTo(gl.texture(1, 1, { internalFormat: gl.RGBA16F, type: gl.FLOAT })),
  ],
  [
    'is float, but its target is rgba8ui',
    (gl) => gl.drawTo(gl.texture(1, 1, { internalFormat: gl.RGBA8UI, format: gl.RGBA_INTEGER })),
  ],
])('keeps a rejected draw and says why: %s', (cause, fault) => {
  const { skipped } = lastDraw(fault).draw;
  expect(skipped).toContain('Rejected with INVALID_OPERATION');
  expect(skipped).toContain(cause);
});

it('finds no fault in a sound draw', () => {
  const { capture, draw } = lastDraw(() => {});
  expect(validate(draw, capture.devices[0])).toBeUndefined();
  expect(draw.skipped).toBe('Rejected with INVALID_OPERATION.');
});
