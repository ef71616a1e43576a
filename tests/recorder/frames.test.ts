import { expect, test } from 'vitest';
import { openSession } from '../../src/api/session.ts';
import { formatCall } from '../../src/container/format-call.ts';
import { readCaptureFile } from '../../src/container/read.ts';
import { callsOf, expectFaithfulReplay, picturesOf, usePage } from './in-page.ts';

const run = usePage();

/** Each tick paints one more column, in two callbacks: the lower half and then the upper. */
const runningApp = (api) => `
  const gl = kit.context('${api}');
  const program = kit.shade(gl, 'uniform vec3 tint[2]; void main() { gl_FragColor = vec4(tint[0] + tint[1], 1); }');
  gl.uniform3f(gl.getUniformLocation(program, 'tint[1]'), 0, 0.5, 0);
  const tint = gl.getUniformLocation(program, 'tint');
  // Engines keep bound copies of the methods.
  const scissor = gl.scissor.bind(gl);
  gl.enable(gl.SCISSOR_TEST);
  let ticks = 0;
  let betweenHalves;
  const half = (y) => function paint() {
    requestAnimationFrame(paint);
    if (y === 0) ticks++;
    scissor(ticks % 16, y, 1, 8);
    gl.uniform3f(tint, 1, 0, y / 8);
    kit.draw(gl);
    if (y === 0) betweenHalves?.();
  };
  requestAnimationFrame(half(0));
  requestAnimationFrame(half(8));
  while (ticks < 3) await kit.tick();`;

const drawsPerFrame = (file) =>
  callsOf(file)
    .map(({ name }) => ({ drawArrays: 'd', endFrame: '|' })[name] ?? '')
    .join('');
const litPixels = (picture) => picture.filter((value, i) => i % 4 === 0 && value > 0).length;

test.each(['webgl', 'webgl2'])('a frame is a whole tick of a running app: %s', async (api) => {
  const { file } = await run(`${runningApp(api)} return { file: await drawback.capture({ frames: 3 }) };`);
  expect(drawsPerFrame(file)).toBe('dd|dd|dd|');
  // The browser blanks the canvas between ticks.
  expect(picturesOf(file).map(litPixels)).toEqual([16, 16, 16]);
  expect(readCaptureFile(file).manifest.contexts).toMatchObject([
    {
      api,
      renderer: expect.stringContaining('SwiftShader'),
      measured: { subpixelBits: expect.toBeOneOf([4, 8]), derivatives: 'coarse' },
    },
  ]);
  await expectFaithfulReplay(file);
});

test('a capture that is asked for in the middle of a tick waits for the next one', async () => {
  const { file } = await run(`
    ${runningApp('webgl2')}
    return { file: await new Promise((resolve) => {
      betweenHalves = () => { betweenHalves = undefined; resolve(drawback.capture()); };
    }) };`);
  expect(drawsPerFrame(file)).toBe('dd|');
});

test('an app that draws from a timer gets a frame a task, through a resize, until told to stop', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl');
    kit.shade(gl, 'void main() { gl_FragColor = vec4(uv, 0, 1); }');
    let tasks = 0;
    setInterval(() => {
      if (++tasks === 2) gl.canvas.width = 8;
      kit.draw(gl);
    }, 5);
    return { file: await drawback.capture({ until: () => tasks === 3 }) };`);
  expect(picturesOf(file).map(({ length }) => length / 4)).toEqual([256, 128, 128]);
  await expectFaithfulReplay(file);
});

test("WebGL 1's vertex arrays and instancing are recorded", async () => {
  const { file } = await run(`
    const gl = kit.context('webgl');
    const arrays = gl.getExtension('OES_vertex_array_object');
    const instancing = gl.getExtension('ANGLE_instanced_arrays');
    const array = arrays.createVertexArrayOES();
    arrays.bindVertexArrayOES(array);
    kit.shade(gl, 'void main() { gl_FragColor = vec4(0.2); }');
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint8Array([0, 1, 2]), gl.STATIC_DRAW);
    arrays.bindVertexArrayOES(null);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    return { file: await record(() => {
      arrays.bindVertexArrayOES(array);
      instancing.drawElementsInstancedANGLE(gl.TRIANGLES, 3, gl.UNSIGNED_BYTE, 0, 3);
    }) };`);
  expect(picturesOf(file)[0][0]).toBe(153);
  await expectFaithfulReplay(file);
});

test('two contexts share a frame, and a picture that is transferred away is read first', async () => {
  const { file } = await run(`
    const contexts = [kit.context('webgl'), new OffscreenCanvas(4, 4).getContext('webgl2')];
    return { file: await record(() => {
      contexts.forEach((gl, i) => {
        gl.clearColor(1 - i, i, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
      });
      contexts[1].canvas.transferToImageBitmap();
    }) };`);
  const presents = callsOf(file, 'present').map(({ context, args }) => [context, args[0].bytes.read()[1]]);
  expect(presents).toEqual([
    [1, 255],
    [0, 0],
  ]);
  await expectFaithfulReplay(file);
});

test('markers name passes, and labels name resources', async () => {
  const { file, returned } = await run(`
    const gl = kit.context('webgl2');
    drawback.label(kit.shade(gl, 'void main() { gl_FragColor = vec4(1); }'), 'Plain white');
    drawback.label(null, 'ignored');
    let returned;
    const file = await record(() => {
      drawback.popMarker(gl);
      drawback.label(gl.getParameter(gl.ARRAY_BUFFER_BINDING), 'Corners ▲');
      returned = drawback.marker(gl, 'Opaque', () => (kit.draw(gl), 7));
      drawback.pushMarker(gl, 'Left open');
    });
    return { file, returned };`);
  expect(returned).toBe(7);
  const markers = callsOf(file).filter(({ name }) => name.endsWith('Marker'));
  expect(markers.map((call) => formatCall(call))).toEqual([
    'pushMarker("Opaque")',
    'popMarker()',
    'pushMarker("Left open")',
    'popMarker()',
  ]);
  const { frames, resources } = openSession(file).info();
  expect(frames[0].passes[0].name).toBe('Opaque');
  expect(resources.map(({ name }) => name)).toEqual(expect.arrayContaining(['Plain white', 'Corners ▲']));
});

test('a recorder that loads after getContext says so, and the app still draws', async () => {
  const { message, red } = await run(
    `const pixel = new Uint8Array(4);
    const message = await record(() => {
      gl.clearColor(1, 0, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    }).catch(String);
    return { message, red: pixel[0] };`,
    { before: "const gl = kit.context('webgl2');" },
  );
  expect(message).toMatch(/loaded after the app had created its WebGL context/);
  expect(red).toBe(255);
});

test('a lost context ends the capture and keeps the finished frames', async () => {
  const { file } = await run(`
    ${runningApp('webgl2')}
    const loser = gl.getExtension('WEBGL_lose_context');
    const start = ticks;
    betweenHalves = () => ticks === start + 3 && loser.loseContext();
    return { file: await drawback.capture({ frames: 10 }) };`);
  expect(drawsPerFrame(file)).toBe('dd|dd|');
  await expectFaithfulReplay(file, [expect.stringContaining('context was lost')]);
});

test('one capture runs at a time, and can be given up', async () => {
  const { second, first, file } = await run(`
    const gl = kit.context('webgl2');
    const abort = new AbortController();
    const waiting = drawback.capture({ signal: abort.signal }).catch((error) => error.name);
    const second = await drawback.capture().catch(String);
    abort.abort();
    return { second, first: await waiting, file: await record(() => gl.clear(gl.COLOR_BUFFER_BIT)) };`);
  expect([first, second]).toEqual(['AbortError', 'Error: A capture is already being recorded.']);
  expect(picturesOf(file)).toHaveLength(1);
});

test('the recorder works when imported in a worker', async () => {
  const { file } = await run(`
    const urlOf = (text) => URL.createObjectURL(new Blob([text]));
    const worker = new Worker(urlOf(\`
      const source = new Blob([\${JSON.stringify(recorderModule)}], { type: 'text/javascript' });
      import(URL.createObjectURL(source)).then(async ({ capture }) => {
        const gl = new OffscreenCanvas(4, 4).getContext('webgl2');
        gl.clearColor(0, 1, 0, 1);
        requestAnimationFrame(() => gl.clear(gl.COLOR_BUFFER_BIT));
        postMessage(await capture());
      });\`));
    return { file: await new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data))) };`);
  expect([...picturesOf(file)[0].subarray(0, 4)]).toEqual([0, 255, 0, 255]);
  await expectFaithfulReplay(file);
});
