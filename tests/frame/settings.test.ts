import { expect, it } from 'vitest';
import { stateRows } from '../../src/frame/settings.ts';
import { captureOf } from '../capture/script.ts';

it('tells of each value whether it is new, redundant or inherited, and which command set it', () => {
  const capture = captureOf((gl) => {
    const color = gl.setUp(() => gl.getUniformLocation(gl.program(), 'color'));
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.GEQUAL);
    gl.draw();
    gl.enable(gl.DEPTH_TEST);
    gl.uniform4f(color, 1, 0.5, 0, 1);
    gl.uniform4f(color, 1, 0.5, 0, 1);
    gl.draw();
  });
  const rows = Object.fromEntries(stateRows(capture, 0, 1).map((row) => [row.name, row]));
  expect(rows).toMatchObject({
    DEPTH_TEST: { value: 'true', status: 'redundant', command: { draw: 1, index: 0 } },
    DEPTH_FUNC: { value: 'GEQUAL', status: 'inherited', command: { draw: 0, index: 1 } },
    VIEWPORT: { value: '0, 0, 16, 16', status: 'inherited', command: undefined },
    color: { category: 'uniform', value: '1, 0.5, 0, 1', status: 'new', command: { draw: 1, index: 2 } },
  });
});
