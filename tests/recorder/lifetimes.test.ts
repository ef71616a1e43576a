import { expect, test } from 'vitest';
import { GL } from '../../src/container/gl-enums.ts';
import { readCaptureFile } from '../../src/container/read.ts';
import { callsOf, expectFaithfulReplay, pixelOf, usePage } from './in-page.ts';

const run = usePage();
const [RED, GREEN] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
];

test.each(['webgl', 'webgl2'])('uploads rejected before the capture change nothing: %s', async (api) => {
  const { file, errors } = await run(`
    const gl = kit.context('${api}');
    kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }');
    const dxt1 = gl.getExtension('WEBGL_compressed_texture_s3tc').COMPRESSED_RGB_S3TC_DXT1_EXT;
    const upload = (width, bytes) =>
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB, width, 2, 0, gl.RGB, gl.UNSIGNED_BYTE, new Uint8Array(bytes));
    kit.texture(gl);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    upload(2, 12);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    kit.texture(gl);
    gl.enable(0x1234);
    upload(1, [0, 255, 0, 0, 0, 255, 0]);
    upload(2, 12);
    gl.texStorage2D?.(gl.TEXTURE_2D, 9, gl.RGBA8, 4, 4);
    gl.compressedTexImage2D(gl.TEXTURE_2D, 0, dxt1, 4, 4, 0, new Uint8Array(7));
    gl.bufferData(gl.ARRAY_BUFFER, 4, 0);
    const file = await record(() => kit.draw(gl));
    return { file, errors: [0, 1, 2, 3].map(() => gl.getError()) };`);
  expect(errors.toSorted()).toEqual([0, GL.INVALID_ENUM, GL.INVALID_VALUE, GL.INVALID_OPERATION]);
  expect(pixelOf(file)).toEqual(GREEN);
  await expectFaithfulReplay(file);
});

test.each([
  ['FLOAT', false, 'new Float32Array([0.2, 0.4, 0.6, 1])', 'tint'],
  ['HALF_FLOAT', false, 'new Uint16Array([0x3266, 0x3666, 0x38cd, 0x3c00])', 'tint'],
  ['UNSIGNED_BYTE', true, 'new Uint8Array([51, 102, 153, 255])', 'tint'],
  ['SHORT', false, 'new Int16Array([-51, -102, -153, -255])', 'tint / -255.0'],
  ['INT_2_10_10_10_REV', true, 'new Int32Array([(922 | 204 << 10 | 307 << 20 | 1 << 30)])', 'abs(tint)'],
  ['INT', undefined, 'new Int32Array([-51, -102, -153, -255])', 'vec4(tint) / -255.0'],
])('buffers deleted while a vertex array holds them are stored: %s', async (type, normalized, data, color) => {
  const { file, error } = await run(`
    const gl = kit.context('webgl2');
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    kit.shade(gl, 'void main() { gl_FragColor = vec4(0); }');
    kit.link(gl, \`#version 300 es
      layout(location = 1) in vec2 corner; layout(location = 2) in ${normalized === undefined ? 'i' : ''}vec4 tint;
      out vec4 v; void main() { v = ${color}; gl_Position = vec4(corner, 0, 1); }\`,
      '#version 300 es\\nin highp vec4 v; out highp vec4 color; void main() { color = v; }');
    const buffers = [gl.getParameter(gl.ARRAY_BUFFER_BINDING), gl.createBuffer(), gl.createBuffer()];
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers[1]);
    gl.bufferData(gl.ARRAY_BUFFER, 40, gl.STATIC_DRAW);
    gl.bufferSubData(gl.ARRAY_BUFFER, 4, ${data});
    gl.vertexAttrib${normalized === undefined ? 'I' : ''}Pointer(
      2, 4, gl.${type}, ${normalized === undefined ? '' : `${normalized},`} 20, 4);
    gl.vertexAttribDivisor(2, 1);
    gl.enableVertexAttribArray(2);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[2]);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array([2, 0, 1]), gl.STATIC_DRAW);
    gl.bindVertexArray(null);
    for (const buffer of buffers) gl.deleteBuffer(buffer);
    const file = await record(() => {
      gl.bindVertexArray(array);
      gl.drawElements(gl.TRIANGLES, 3, gl.UNSIGNED_SHORT, 0);
    });
    return { file, error: gl.getError() };`);
  expect([error, pixelOf(file)]).toEqual([0, [51, 102, 153, 255]]);
  await expectFaithfulReplay(file);
});

test.each([
  ['webgl', 'before'],
  ['webgl2', 'before'],
  ['webgl2', 'during'],
])('images deleted while a framebuffer holds them are stored: %s, %s the capture', async (api, when) => {
  const { file } = await run(`
    const gl = kit.context('${api}');
    const [framebuffer, depth, color] = [gl.createFramebuffer(), gl.createRenderbuffer(), kit.texture(gl)];
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 16, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT16, 16, 16);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
    gl.clearColor(0, 1, 0, 1);
    gl.clearDepth(0.25);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    kit.shade(gl, 'void main() { if (uv.x < 0.5) discard; gl_FragColor = vec4(1, 0, 0, 1); }');
    if (gl.texStorage2D) gl.enable(gl.DEPTH_TEST);
    const remove = () => { gl.deleteTexture(color); gl.deleteRenderbuffer(depth); };
    ${when === 'before' ? 'remove();' : ''}
    return { file: await record(() => {
      ${when === 'during' ? 'remove();' : ''}
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      kit.draw(gl);
      gl.readPixels(7, 0, 2, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(8));
    }) };`);
  expect([...callsOf(file, 'readPixels')[0].result.bytes.read()]).toEqual([
    ...GREEN,
    ...(api === 'webgl' ? RED : GREEN),
  ]);
  await expectFaithfulReplay(file);
});

test('a program that is relinked, and one that is deleted while current, draw as they did', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const program = kit.shade(gl, 'uniform float stale; void main() { gl_FragColor = vec4(stale); }');
    const stale = gl.getUniformLocation(program, 'stale');
    kit.shade(gl, 'uniform float red; void main() { gl_FragColor = vec4(red, 0, 0, 1); }', program);
    gl.uniform1f(gl.getUniformLocation(program, 'red'), 1);
    const doomed = kit.shade(gl, 'uniform float blue; void main() { gl_FragColor = vec4(0, 0, blue, 1); }');
    gl.uniform1f(gl.getUniformLocation(doomed, 'blue'), 1);
    gl.deleteProgram(doomed);
    const column = (x) => { gl.viewport(x, 0, 1, 16); kit.draw(gl); };
    return { file: await record(() => {
      column(0);
      gl.useProgram(program);
      gl.uniform1f(stale, 0.5);
      column(1);
      kit.shade(gl, 'uniform float red; void main() { gl_FragColor = vec4(red, 1, 0, 1); }', program);
      column(2);
    }) };`);
  expect([0, 1, 2].map((x) => pixelOf(file, x))).toEqual([[0, 0, 255, 255], RED, GREEN]);
  await expectFaithfulReplay(file);
});

/** The left half is near, and the lower half has stencil 5. */
const preservedCanvas = (api, attributes) => `
  const gl = kit.context('${api}', { preserveDrawingBuffer: true, ...${JSON.stringify(attributes)} });
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 8, 16);
  gl.clearDepth(0.25);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  gl.scissor(0, 0, 16, 8);
  gl.clearStencil(5);
  gl.clear(gl.STENCIL_BUFFER_BIT);
  gl.disable(gl.SCISSOR_TEST);
  await kit.tick();
  kit.shade(gl, 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }');
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.STENCIL_TEST);
  gl.stencilFunc(gl.EQUAL, 5, 255);`;

test.each([{ stencil: true }, { stencil: true, antialias: true }, { stencil: false }])(
  "a preserved canvas's depth and stencil are stored: %o",
  async (attributes) => {
    const { file } = await run(
      `${preservedCanvas('webgl2', attributes)} return { file: await record(() => kit.draw(gl)) };`,
    );
    const reds = [pixelOf(file), pixelOf(file, 15), pixelOf(file, 15, 15)].map(([red]) => red);
    expect(reds).toEqual([0, 255, attributes.stencil ? 0 : 255]);
    await expectFaithfulReplay(file);
  },
);

test("in WebGL 1 a preserved canvas's depth gets a note, unless the frame clears it", async () => {
  const { kept, cleared } = await run(`
    ${preservedCanvas('webgl', {})}
    const kept = await record(() => kit.draw(gl));
    gl.clearDepth(1);
    return { kept, cleared: await record(() => { gl.clear(gl.DEPTH_BUFFER_BIT); kit.draw(gl); }) };`);
  expect(readCaptureFile(kept).manifest.warnings).toEqual([expect.stringContaining('depth that the canvas held')]);
  await expectFaithfulReplay(cleared);
});

test('a context that was restored is recorded without the extensions that it lost', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const [loser] = ['WEBGL_lose_context', 'EXT_clip_control'].map((name) => gl.getExtension(name));
    gl.canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();
      setTimeout(() => loser.restoreContext());
    });
    loser.loseContext();
    await new Promise((resolve) => gl.canvas.addEventListener('webglcontextrestored', resolve));
    kit.shade(gl, 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }');
    return { file: await record(() => kit.draw(gl)) };`);
  expect([callsOf(file, 'clipControlEXT'), pixelOf(file)]).toEqual([[], RED]);
  await expectFaithfulReplay(file);
});
