import { expect, test } from 'vitest';
import { readCaptureFile } from '../../src/container/read.ts';
import { callsOf, expectFaithfulReplay, picturesOf, pixelOf, usePage } from './in-page.ts';

const run = usePage();
const GREEN = [0, 255, 0, 255];
const green = "kit.shade(gl, 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }');";

test.each([
  ['in a closed shadow root', "document.body.attachShadow({ mode: 'closed' }).appendChild(canvas)"],
  ['that is never attached', 'canvas'],
  ['handed to an OffscreenCanvas', 'document.body.appendChild(canvas).transferControlToOffscreen()'],
])('a canvas %s is recorded', async (_, placed) => {
  const { file } = await run(`
    const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
    const gl = (${placed}).getContext('webgl2');
    ${green}
    return { file: await record(() => requestAnimationFrame(() => kit.draw(gl))) };`);
  expect(pixelOf(file)).toEqual(GREEN);
  await expectFaithfulReplay(file);
});

test('2D and bitmap contexts beside WebGL are left alone, and show what it drew', async () => {
  const { file, shown } = await run(`
    const [flat, bitmap] = ['2d', 'bitmaprenderer'].map((kind) => kit.context(kind));
    const gl = new OffscreenCanvas(16, 16).getContext('webgl');
    ${green}
    const file = await record(() => {
      kit.draw(gl);
      bitmap.transferFromImageBitmap(gl.canvas.transferToImageBitmap());
      flat.drawImage(bitmap.canvas, 0, 0);
    });
    return { file, shown: [...flat.getImageData(0, 0, 1, 1).data] };`);
  expect([shown, pixelOf(file)]).toEqual([GREEN, GREEN]);
  expect(readCaptureFile(file).manifest.contexts).toHaveLength(1);
  await expectFaithfulReplay(file);
});

test('an app that draws only on input is waited for', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl');
    ${green}
    gl.canvas.onclick = () => kit.draw(gl);
    const file = drawback.capture();
    for (let i = 0; i < 3; i++) await kit.tick();
    gl.canvas.click();
    return { file: await file };`);
  expect(pixelOf(file)).toEqual(GREEN);
  await expectFaithfulReplay(file);
});

const wrapGetContext = `const original = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (...args) { return wrap(original.apply(this, args)); };`;
const proxy = `(real) => new Proxy({}, { get: (_, key) => real[key]?.bind?.(real) ?? real[key] })`;
const boundCopies = `(real) => {
  for (const key in real) if (real[key]?.bind) real[key] = real[key].bind(real);
  return real;
}`;

test.each([
  ['a proxy, after the recorder has loaded', proxy, false],
  ['bound copies, after the recorder has loaded', boundCopies, false],
  ['bound copies, before the recorder loads', boundCopies, true],
  ['a proxy, before the recorder loads', proxy, true],
])('an app that wraps getContext to give %s is recorded', async (_, wrap, isFirst) => {
  const patch = `const wrap = ${wrap}; ${wrapGetContext}`;
  const { file } = await run(
    `${isFirst ? '' : patch}
    const gl = kit.context('webgl2');
    ${green}
    return { file: await record(() => drawback.marker(gl, 'Green', () => kit.draw(gl))) };`,
    { before: isFirst ? patch : '' },
  );
  expect(pixelOf(file)).toEqual(GREEN);
  expect(callsOf(file, 'pushMarker')).toHaveLength(1);
  await expectFaithfulReplay(file);
});

test('every overload with an offset stores only its range of a large WebAssembly heap', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const { buffer } = new WebAssembly.Memory({ initial: 4096 });
    const [bytes, floats, ints] = [Uint8Array, Float32Array, Int32Array].map((Type) => new Type(buffer));
    const at = 50_000_000;
    floats.set([-1, -1, 3, -1, -1, 3, 0, 0, 0.5, 0, 0, 1, 0, 0, 1, 1], at);
    ints.set([1, 0, 3], at + 16);
    bytes.set([255, 255, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0], at);
    const program = kit.shade(gl, \`uniform mat2 m; uniform highp sampler3D t; out vec4 color;
      void main() { if (uv.x > 0.5) discard; color = vec4(m * texture(t, vec3(0)).xy, 0, 1); }\`);
    const multi = gl.getExtension('WEBGL_multi_draw');
    const dxt1 = gl.getExtension('WEBGL_compressed_texture_s3tc').COMPRESSED_RGB_S3TC_DXT1_EXT;
    return { file: await record(() => {
      gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW, 8, 24);
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, floats, at, 6);
      gl.getBufferSubData(gl.ARRAY_BUFFER, 4, floats, 100, 2);
      gl.uniformMatrix2fv(gl.getUniformLocation(program, 'm'), false, floats, at + 8, 4);
      gl.uniform1iv(gl.getUniformLocation(program, 't'), ints, at + 16, 1);
      gl.activeTexture(gl.TEXTURE1);
      kit.texture(gl);
      gl.compressedTexImage2D(gl.TEXTURE_2D, 0, dxt1, 4, 4, 0, bytes, at, 8);
      gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 4, 4, dxt1, bytes, at, 8);
      kit.texture(gl, gl.TEXTURE_3D);
      gl.texImage3D(gl.TEXTURE_3D, 0, gl.RGBA8, 1, 1, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes, 16);
      gl.texSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 0, 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes, at);
      gl.clearBufferfv(gl.COLOR, 0, floats, at + 12);
      multi.multiDrawArraysWEBGL(gl.TRIANGLES, ints, at + 17, ints, at + 18, 1);
    }) };`);
  const sizes = callsOf(file).flatMap(({ args }) => args.flatMap((each) => each?.byteLength ?? []));
  expect(sizes).toEqual([24, 24, 16, 4, 8, 8, 8, 4, 16, 4, 4]);
  expect([pixelOf(file).slice(1), pixelOf(file, 15)]).toEqual([
    [255, 0, 255],
    [0, 0, 255, 255],
  ]);
  await expectFaithfulReplay(file);
});

test('uniform blocks keep their ranges, array strides and remapped bindings', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const program = kit.shade(gl, \`layout(std140) uniform A { float a[3]; };
      layout(std140, row_major) uniform B { mat2 m; } b[2]; out vec4 color;
      void main() { color = vec4(a[2], b[0].m[0][1], b[1].m[1][0], 1); }\`);
    const step = gl.getParameter(gl.UNIFORM_BUFFER_OFFSET_ALIGNMENT) * 4;
    const data = new Float32Array(step);
    Object.assign(data, { [step / 4 + 8]: 0.2, [step / 2 + 4]: 0.4, [step / 2 + 1]: 0.6, [3 * step / 4 + 1]: 0.8 });
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, data, gl.STATIC_DRAW);
    for (const part of [1, 2, 3]) gl.bindBufferRange(gl.UNIFORM_BUFFER, 10 - part, buffer, part * step, 48);
    const bind = (name, binding) => gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, name), binding);
    bind('A', 9);
    bind('B[0]', 8);
    bind('B[1]', 8);
    return { file: await record(() => {
      kit.draw(gl);
      bind('B[1]', 7);
      gl.viewport(8, 0, 8, 16);
      kit.draw(gl);
    }) };`);
  expect([pixelOf(file), pixelOf(file, 15)]).toEqual([
    [51, 102, 153, 255],
    [51, 102, 204, 255],
  ]);
  await expectFaithfulReplay(file);
});

test.each(['webgl', 'webgl2'])('each kind of source keeps its own flip and premultiply rules: %s', async (api) => {
  const { before, during } = await run(`
    const halves = [[255, 0, 0, 128], [0, 0, 255, 255]].flatMap((color) => Array(8).fill(color).flat());
    const data = new ImageData(new Uint8ClampedArray(halves), 4);
    const flat = kit.context('2d', {}, 4);
    flat.putImageData(data, 0, 0);
    const image = Object.assign(new Image(), { src: flat.canvas.toDataURL() });
    await image.decode();
    const video = Object.assign(document.createElement('video'), { muted: true });
    video.srcObject = flat.canvas.captureStream();
    const feeding = setInterval(() => flat.putImageData(data, 0, 0), 10);
    await Promise.all([video.play(), new Promise((resolve) => video.requestVideoFrameCallback(resolve))]);
    clearInterval(feeding);
    const bitmap = await createImageBitmap(data, { premultiplyAlpha: 'none' });
    const sources = [data, flat.canvas, image, bitmap, video, new VideoFrame(flat.canvas, { timestamp: 0 })];

    const gl = kit.context('${api}');
    kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }');
    const upload = () => sources.flatMap((source) => [false, true].map((isOn) => {
      const texture = kit.texture(gl);
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, isOn);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, isOn);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
      return texture;
    }));
    const show = (textures) => textures.forEach((texture, x) => {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.viewport(x, 0, 1, 16);
      kit.draw(gl);
    });
    const textures = upload();
    return { before: await record(() => show(textures)), during: await record(() => show(upload())) };`);
  expect(picturesOf(before)).toEqual(picturesOf(during));
  const [plain, flipped] = [
    [255, 0, 0, 128],
    [0, 0, 255, 255],
  ];
  // A bitmap ignores the unpack state.
  const lowest = [0, 1, 2, 3, 4, 5, 6, 7].map((x) => pixelOf(during, x));
  expect(lowest).toEqual([plain, flipped, plain, flipped, plain, flipped, plain, plain]);
  expect(pixelOf(during, 5, 15)).toEqual([128, 0, 0, 128]);
  expect([8, 9, 10, 11].map((x) => pixelOf(during, x)[2] > 128)).toEqual([false, true, false, true]);
  for (const file of [before, during]) await expectFaithfulReplay(file);
});

test.each([
  ['webgl', 'gl.getExtension("OES_texture_float");', 'gl.RGBA'],
  ['webgl', '', 'gl.RGBA'],
  ['webgl2', '', 'gl.RGBA32F'],
])('the bug of a missing getExtension is still there: %s %s', async (api, enable, format) => {
  const { file, renderable } = await run(`
    const gl = kit.context('${api}');
    ${enable}
    kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }');
    const texture = kit.texture(gl);
    gl.texImage2D(gl.TEXTURE_2D, 0, ${format}, 1, 1, 0, gl.RGBA, gl.FLOAT, new Float32Array([1, 1, 1, 1]));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    const file = await record(() => kit.draw(gl));
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { file, renderable: gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE };`);
  expect(pixelOf(file)).toEqual([0, 0, 0, 255]);
  expect(renderable).toBe(enable !== '');
  await expectFaithfulReplay(file);
});

test('the page runs while a large capture is compressed, and what would not shrink is stored', async () => {
  const { tasks, sizes } = await run(`
    const gl = kit.context('webgl2');
    const sizes = [];
    let tasks = 0;
    for (const mask of [3, 255]) {
      const noise = new Uint8Array(8 << 20);
      for (let i = 0, state = 1; i < noise.length; i++) {
        noise[i] = ((state = Math.imul(state, 69069) + 1) >>> 24) & mask;
      }
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      const file = record(() => {
        gl.bufferData(gl.ARRAY_BUFFER, noise, gl.STATIC_DRAW);
        gl.clear(gl.COLOR_BUFFER_BIT);
      });
      if (mask === 3) setInterval(() => sizes.length === 0 && tasks++);
      sizes.push((await file).length / noise.length);
    }
    return { tasks, sizes };`);
  expect(tasks).toBeGreaterThan(0);
  expect(sizes).toEqual([expect.closeTo(0.3, 1), expect.closeTo(1, 2)]);
});

test('a video whose pixels are not square is stored at the size of its texture', async () => {
  const { file } = await run(`
    const flat = kit.context('2d', {}, 16);
    ['red', 'lime'].forEach((color, i) => ((flat.fillStyle = color), flat.fillRect(8 * i, 0, 8, 16)));
    const stretched = () => new VideoFrame(flat.canvas, { timestamp: 0, displayWidth: 32, displayHeight: 16 });
    const track = new MediaStreamTrackGenerator({ kind: 'video' });
    const writer = track.writable.getWriter();
    const feeding = setInterval(() => writer.write(stretched()), 10);
    const video = Object.assign(document.createElement('video'), { muted: true, srcObject: new MediaStream([track]) });
    await Promise.all([video.play(), new Promise((resolve) => video.requestVideoFrameCallback(resolve))]);
    clearInterval(feeding);

    const gl = kit.context('webgl2');
    kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }');
    return { file: await record(() => [video, stretched()].forEach((source, i) => {
      kit.texture(gl);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
      gl.viewport(0, 8 * i, 16, 8);
      kit.draw(gl);
    })) };`);
  expect([pixelOf(file, 15, 0), pixelOf(file, 15, 15)]).toEqual([GREEN, GREEN]);
  await expectFaithfulReplay(file);
});
