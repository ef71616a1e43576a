import { decode } from 'fast-png';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { readCaptureFile } from '../../../src/container/read.ts';
import { writeCaptureFile } from '../../../src/container/write.ts';
import { builtCommand, useBuiltCommand } from './built-command.ts';

const { drawback, folder, inFolder } = useBuiltCommand();

// Each 16×16 frame is a clear, a far green quad over the top half, a near red quad over its left half, and a present.
// The first frame clears to black and the second to blue.
const page = `<canvas width="16" height="16"></canvas><script>
  const gl = document.querySelector('canvas').getContext('webgl2', { antialias: false });
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, 'uniform vec2 place; void main() { gl_Position = vec4(gl_VertexID % 2 == 0 ? -1.0 : place.x, gl_VertexID / 2, place.y, 1); }'],
    [gl.FRAGMENT_SHADER, 'uniform lowp vec4 tint; out lowp vec4 color; void main() { color = tint; }'],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, '#version 300 es\\n' + source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const [place, tint] = ['place', 'tint'].map((name) => gl.getUniformLocation(program, name));
  let frame = 0;
  requestAnimationFrame(function tick() {
    gl.clearColor(0, 0, frame++ % 2, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const [right, depth, color] of [[1, 0.5, [0, 1, 0, 1]], [0, -0.5, [1, 0, 0, 1]]]) {
      gl.enable(gl.DEPTH_TEST);
      gl.uniform2f(place, right, depth);
      gl.uniform4fv(tint, color);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
    requestAnimationFrame(tick);
  });
</script>`;

const [red, green, blue, black] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 255],
];

beforeAll(() => {
  writeFileSync(inFolder('page.html'), page);
  writeFileSync(inFolder('package.json'), '{}');
  const args = ['page.html', '-o', 'quads.drawback', '--headless', '--from-start', '--frames', '2'];
  expect(drawback('capture', ...args, '--browser-arg=--use-angle=swiftshader')).toMatchObject({ status: 0 });
});

function json(...args) {
  const { status, stdout, stderr } = drawback(...args, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** The top left, top right and bottom left pixels. */
function cornersOf(png) {
  const { data, width, height } = decode(readFileSync(inFolder(png)));
  expect([width, height]).toEqual([16, 16]);
  return [0, 15, 15 * 16].map((pixel) => [...data.subarray(4 * pixel, 4 * pixel + 4)]);
}

function edited(name, editCall, editManifest = (manifest) => manifest) {
  const { manifest, calls } = readCaptureFile(readFileSync(inFolder('quads.drawback')));
  writeFileSync(inFolder(name), writeCaptureFile({ manifest: editManifest(manifest), calls: calls.flatMap(editCall) }));
  return name;
}

describe('info', () => {
  test('lists frames, passes and resources', () => {
    const { frames, resources } = json('info', 'quads.drawback');
    expect(frames).toHaveLength(2);
    expect(frames[1]).toMatchObject({ contexts: 4, draws: 2, passes: [{ width: 16, height: 16, draws: 2 }] });
    expect(resources.map(({ kind }) => kind)).toContain('program');
  });

  test('takes options before the command too', () => {
    expect(JSON.parse(drawback('--json', 'info', 'quads.drawback').stdout)).toEqual(json('info', 'quads.drawback'));
    expect(drawback('--frame', '0', 'info', 'quads.drawback').stdout).toContain('Passes of frame 0');
  });

  test('describes the last frame unless told', () => {
    expect(drawback('info', 'quads.drawback').stdout).toContain('Passes of frame 1 (counted)');
    expect(drawback('info', 'quads.drawback', '--frame', '0').stdout).toContain('Passes of frame 0 (counted)');
  });
});

describe('a saved canvas looks as it does on the page', () => {
  test.each([
    ['premultiplied', {}, [0.2, 0, 0.4, 0.8], [64, 0, 128, 204]],
    ['a glow with no alpha', {}, [0.2, 0, 0.4, 0], [128, 0, 255, 102]],
    ['straight', { premultipliedAlpha: false }, [0.2, 0, 0.4, 0.8], [51, 0, 102, 204]],
    ['opaque', { alpha: false }, [0.2, 0, 0.4, 0], [51, 0, 102, 255]],
  ])('%s', (_, attributes, args, expected) => {
    const withAttributes = (context) => ({ ...context, attributes: { ...context.attributes, ...attributes } });
    const file = edited(
      'alpha.drawback',
      (call) => ({ ...call, args: { clearColor: args, present: [null] }[call.name] ?? call.args }),
      (manifest) => ({ ...manifest, contexts: manifest.contexts.map(withAttributes) }),
    );
    json('replay', file, '--png', 'replayed.png');
    json('whatif', file, 'remove-redundancy', '--png', 'changed.png');
    for (const png of ['replayed.png', 'changed.png']) expect(cornersOf(png)).toEqual([red, green, expected]);
  });
});

describe('replay', () => {
  test.each([
    [[], [red, green, blue]],
    [
      ['--frame', '0'],
      [red, green, black],
    ],
    [
      ['--draw', '1', '--threads', '1'],
      [green, green, blue],
    ],
    [
      ['--draw', '0', '--threads', '3'],
      [blue, blue, blue],
    ],
  ])('saves the picture with %j', (flags, corners) => {
    expect(drawback('replay', 'quads.drawback', '--png', 'out.png', ...flags).status).toBe(0);
    expect(cornersOf('out.png')).toEqual(corners);
  });

  test('counts the work and times each repeat', () => {
    const { ms, counters, draw } = json('replay', 'quads.drawback', '--repeat', '3', '--draw', '2');
    expect(ms).toEqual([expect.any(Number), expect.any(Number), expect.any(Number)]);
    expect(counters).toMatchObject({ triangles: 4, fragments: 128 + 64 });
    expect(draw).toMatchObject({ index: 2, counters: { triangles: 2, fragments: 64 } });
    expect(json('replay', 'quads.drawback').ms).toHaveLength(1);
  });

  test('says which figures are counted and which measured', () => {
    const { stdout } = drawback('replay', 'quads.drawback', '--repeat', '2');
    expect(stdout).toMatch(/\(counted\).*Fragments +192.*\(measured\).*median/s);
  });
});

describe('verify', () => {
  test('passes a true recording', () => {
    const check = { what: expect.stringContaining('picture'), differingPercent: 0 };
    expect(json('verify', 'quads.drawback')).toMatchObject({ ok: true, checks: [check, check] });
  });

  test('exits 1 when the picture differs by more than the tolerance', () => {
    const file = edited('grey.drawback', (call) =>
      call.name === 'clearColor' ? { ...call, args: [0.5, 0.5, 0.5, 1] } : call,
    );
    const { status, stdout } = drawback('verify', file, '--json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      checks: [{ differingPercent: 50 }, { differingPercent: 50 }],
    });
    expect(drawback('verify', file, '--tolerance', '49.9').stdout).toContain('2 of 2 checks failed');
    expect(drawback('verify', file, '--tolerance', '50%').status).toBe(0);
  });

  test('does not call an incomplete replay a match', () => {
    const unknown = (call) => ({ ...call, name: 'callFromTheFuture', args: [] });
    const file = edited('partial.drawback', (call) => (call.name === 'clear' ? [call, unknown(call)] : call));
    expect(drawback('verify', 'quads.drawback').stdout).toContain('The replay matches');
    expect(drawback('verify', file).stdout).toContain('the replay is incomplete: it reported 2 problems');
  });

  test('exits 1 when there is nothing to check', () => {
    const file = edited('blind.drawback', (call) => (call.name === 'present' ? { ...call, args: [null] } : call));
    expect(drawback('verify', file)).toMatchObject({ status: 1, stdout: expect.stringContaining('Not verified') });
  });
});

describe('whatif', () => {
  test('applies each in order, and saves the last picture', () => {
    const names = ['remove-redundancy', 'sort-front-to-back', 'disable-draws:draws=1'];
    const [lean, sorted, disabled] = json('whatif', 'quads.drawback', ...names, '--png', 'after.png').steps;
    expect(lean).toMatchObject({ name: 'remove-redundancy', differingPixels: 0, comment: expect.any(String) });
    expect(lean.after.commands).toBeLessThan(lean.before.commands);
    expect(sorted).toMatchObject({
      before: { fragmentsShaded: 192 },
      after: { fragmentsShaded: 128 },
      differingPixels: 0,
    });
    // After the sort, draw 1 is the red quad.
    expect(disabled).toMatchObject({ after: { draws: 1 }, differingPixels: 64 });
    expect(cornersOf('after.png')).toEqual([green, green, blue]);
  });

  test('shows what changed', () => {
    const { stdout } = drawback('whatif', 'quads.drawback', 'disable-draws:draws=2');
    expect(stdout).toMatch(/counted.*Fragments +192 +128 +-33\.33%.*differs in 64 pixels \(25\.00%\)/s);
  });
});

test('serves the file named, and prints only its address as the result', async () => {
  const server = spawn(process.execPath, [builtCommand, 'quads.drawback', '--port', '0', '--no-open'], { cwd: folder });
  onTestFinished(() => void server.kill());
  const [address] = await once(createInterface(server.stdout), 'line');
  const capture = await fetch(new URL(new URL(address).searchParams.get('capture'), address));
  expect(Buffer.from(await capture.arrayBuffer())).toEqual(readFileSync(inFolder('quads.drawback')));

  const { port } = new URL(address);
  expect(drawback('--port', port, '--no-open')).toMatchObject({ status: 2, stderr: expect.stringContaining('in use') });
});

test.each([
  [['replay', '--frame', '2'], 'There is no frame 2'],
  [['info', '--frame', '2'], 'There is no frame 2'],
  [['replay', '--draw', '4', '--png', 'never.png'], 'There is no draw 4'],
  [['whatif', 'go-faster', '--png', 'never.png'], 'no what-if named "go-faster"'],
  [['replay', '--png', './quads.drawback'], 'it is the input file'],
  [['whatif', 'remove-redundancy', '--png', 'quads.drawback'], 'it is the input file'],
  [['replay', '--png', 'missing/out.png'], 'Cannot write missing/out.png'],
])('refuses %j and writes nothing', ([command, ...rest], cause) => {
  const before = readFileSync(inFolder('quads.drawback'));
  const result = drawback(command, 'quads.drawback', ...rest);
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(existsSync(inFolder('never.png'))).toBe(false);
  expect(readFileSync(inFolder('quads.drawback'))).toEqual(before);
});

test('text from a capture cannot control the terminal, and survives in JSON', () => {
  const text = 'a\u001b[2J\u009b1m\r\n\u0007\u202eb';
  const file = edited(
    'codes.drawback',
    (call) => (call.name === 'clear' ? [{ ...call, name: 'pushMarker', args: [text] }, call] : call),
    (manifest) => ({ ...manifest, warnings: [text] }),
  );
  const outputs = [
    drawback('info', file).stdout,
    drawback('info', file, '--json').stdout,
    drawback('whatif', file, 'disable-draws:pass=other').stderr,
  ];
  for (const output of outputs) {
    expect(output).toContain('a\\u001b[2J\\u009b1m');
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(JSON.parse(outputs[1]).frames[0].passes[0].name).toBe(text);
});
