import { expect, it } from 'vitest';
import { accessesOf } from '../../src/frame/dependencies.ts';
import { drawsOf } from '../capture/script.ts';

it.each([
  ['plain', () => {}, [], ['color']],
  ['blended', (gl) => gl.enable(gl.BLEND), ['color'], ['color']],
  ['depth-tested', (gl) => gl.enable(gl.DEPTH_TEST), ['depth'], ['color', 'depth']],
  ['depth-masked', (gl) => (gl.enable(gl.DEPTH_TEST), gl.depthMask(false)), ['depth'], ['color']],
  ['colour-masked', (gl) => gl.colorMask(false, false, false, false), [], []],
  ['discarded', (gl) => gl.enable(gl.RASTERIZER_DISCARD), [], []],
])('a %s draw touches the targets that its state lets it', (_, setState, reads, writes) => {
  const [draw] = drawsOf((gl) => {
    gl.program();
    gl.positions([0, 0, 0]);
    setState(gl);
    gl.draw();
  });
  const { targets, attributes } = draw.state;
  const storages = { color: targets.colors[0].image.storage, depth: targets.depth.image.storage };
  expect(accessesOf(draw)).toEqual({
    reads: [attributes[0].buffer.storage, ...reads.map((name) => storages[name])],
    writes: writes.map((name) => storages[name]),
  });
  expect(accessesOf({ ...draw, skipped: 'Off' })).toEqual({ reads: [], writes: [] });
});
