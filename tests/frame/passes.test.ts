import { expect, it } from 'vitest';
import { contextName } from '../../src/frame/names.ts';
import { passesOf } from '../../src/frame/passes.ts';
import { captureOf } from '../capture/script.ts';

function outline(script) {
  const [frame] = captureOf(script).frames;
  return passesOf(frame).map(({ name, first, last }) => [name, ...frame.draws.slice(first, last + 1).map(contextName)]);
}

it('keeps uploads with the draws that they prepare, and mip generation with the pass that it finishes', () => {
  const script = (gl) => {
    gl.label(gl.program(), 'Flat');
    gl.drawTo(gl.texture(4, 2));
    gl.draw();
    gl.label(gl.positions([0]), 'Rock');
    gl.draw();
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, Float32Array.of(1));
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  };
  expect(outline(script)).toEqual([
    ['Offscreen 4×2', 'Flat', 'Upload to Rock', 'Rock · Flat', 'Generate mips of Texture 1'],
    ['Canvas 16×16', 'Upload to Rock', 'Clear colour, depth', 'Present'],
  ]);
});

it('names a draw by what the labels of its buffers share', () => {
  const script = (gl) => {
    gl.label(gl.program(), 'Flat');
    gl.setUp(() => gl.label(gl.positions([0]), 'Cabin roof positions'));
    const indices = gl.createBuffer();
    gl.label(indices, 'Cabin roof indices');
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    gl.drawElements(gl.TRIANGLES, 0, gl.UNSIGNED_BYTE, 0);
  };
  expect(outline(script)[0][1]).toBe('Cabin roof · Flat');
});

it('names a pass by the marker around all its draws, then by a label, then by its targets', () => {
  const script = (gl) => {
    const depth = { internalFormat: gl.DEPTH_COMPONENT24, format: gl.DEPTH_COMPONENT, type: gl.UNSIGNED_INT };
    gl.program();
    gl.pushMarker('Scene');
    for (const object of ['Tree', 'Rock']) {
      gl.pushMarker(object);
      gl.draw();
      gl.popMarker();
    }
    gl.popMarker();
    gl.label(gl.drawTo(gl.texture(1, 1)), 'Bloom');
    gl.draw();
    for (let i = 0; i < 2; i++) {
      gl.drawTo(gl.texture(8, 8, depth), gl.DEPTH_ATTACHMENT);
      gl.draw();
    }
  };
  expect(outline(script).map(([name]) => name)).toEqual(['Scene', 'Bloom', 'Depth only 8×8', 'Depth only 8×8 (2)']);
});
