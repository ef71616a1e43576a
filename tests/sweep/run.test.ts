import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Results } from '../../sweep/results.ts';

const folder = mkdtempSync(join(tmpdir(), 'drawback-sweep-'));
const out = join(folder, '.results');
afterAll(() => rmSync(folder, { recursive: true }));

const scene = (script) => `<canvas></canvas><script>
  const gl = document.querySelector('canvas').getContext('webgl2');
  const draw = () => (gl.clearColor(0, 1, 0, 1), gl.clear(gl.COLOR_BUFFER_BIT));
  const read = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  ${script}</script>`;
const conformance = (script) =>
  `<script src="./js-test-pre.js"></script>${scene(`${script}; webglTestHarness.notifyFinished()`)}`;
// The last digits of a sine are each GPU's own, so no replay can match this.
const noise = `const program = gl.createProgram();
  for (const [stage, body] of [
    [gl.VERTEX_SHADER, 'gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 64.;'],
    [gl.FRAGMENT_SHADER, 'gl_FragColor = vec4(fract(sin(gl_FragCoord.x * 7919. + gl_FragCoord.y) * 1e6));'],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, 'precision highp float; void main() {' + body + '}');
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.drawArrays(gl.POINTS, 0, 1);`;

function sweep(files, ...flags) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const args = ['--import', 'tsx', 'sweep/run.ts', folder, '--out', out, '--gpus', 'swiftshader', ...flags];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  const outcomes = Object.fromEntries([...new Results(out).byPage].map(([page, { outcome }]) => [page, outcome]));
  return { status, outcomes, examined: stderr.match(/\S+\.html(?=:)/g) };
}

test('keeps the outcomes apart, outlives a hang, and resumes', () => {
  const hang = sweep(
    { 'package.json': '{}', 'js-test-pre.js': '', 'a.html': scene('for (;;);'), 'b.html': scene('for (;;);') },
    '--timeout=1',
  );
  expect(hang).toMatchObject({ status: 1, outcomes: { 'a.html': 'timed out', 'b.html': 'timed out' } });

  const files = {
    'a.html': scene('(function tick() { draw(); requestAnimationFrame(tick) })()'),
    'b.html': scene('draw()'),
    'missing.html': scene('draw(); fetch("model.glb")'),
    'noise.html': scene(noise),
    'reads.html': conformance('draw(); read()'),
    'silent.html': conformance('draw()'),
  };
  expect(sweep(files).examined).toEqual(['missing.html', 'noise.html', 'reads.html', 'silent.html']);
  expect(sweep({}, '--redo-failures', '--match=^[^n]')).toEqual({
    status: 0,
    examined: ['a.html', 'b.html'],
    outcomes: {
      'a.html': 'matches',
      'b.html': 'matches',
      'missing.html': 'does not load offline',
      'noise.html': 'differs',
      'reads.html': 'matches',
      'silent.html': 'reads no pixels',
    },
  });
  const pictures = [...readFileSync(join(out, 'index.html'), 'utf8').matchAll(/<img src="(.*?)"/g)];
  expect(pictures.filter(([, path]) => existsSync(join(out, path)))).toHaveLength(9);
  expect(existsSync(join(out, 'pages/noise.html.swiftshader.drawback'))).toBe(true);
});
