import { expect, test } from 'vitest';
import { formatCall } from '../../src/container/format-call.ts';
import { GL } from '../../src/container/gl-enums.ts';
import { readCaptureFile } from '../../src/container/read.ts';
import { callsOf, expectFaithfulReplay, pixelOf, usePage } from './in-page.ts';

const run = usePage();

/** `feed(count)` writes that many floats, from `base` in steps of 0.2. */
const feedback = `
  const gl = kit.context('webgl2');
  const program = kit.link(gl,
    '#version 300 es\\nuniform float base; out float v; void main() { v = base + 0.2 * float(gl_VertexID); }',
    '#version 300 es\\nvoid main() {}',
    (each) => gl.transformFeedbackVaryings(each, ['v'], gl.INTERLEAVED_ATTRIBS));
  const buffer = gl.createBuffer();
  const begin = () => {
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 16, gl.STATIC_COPY);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
  };
  const feed = (base, count) => {
    gl.uniform1f(gl.getUniformLocation(program, 'base'), base);
    gl.drawArrays(gl.POINTS, 0, count);
  };
  const end = () => {
    gl.endTransformFeedback();
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
  };
  const show = () => {
    kit.shade(gl, 'uniform Block { vec4 fed; }; out vec4 color; void main() { color = fed; }');
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffer);
    kit.draw(gl);
  };`;
const own = 'const own = gl.createTransformFeedback(); gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, own);';
const pause = 'gl.pauseTransformFeedback(); feed(9, 1);';
const rest = 'feed(0.6, 2); end();';

test.each([
  ['finished', `begin(); feed(0.2, 2); ${rest}`, ''],
  ['running', 'begin(); feed(0.2, 2);', rest],
  ['running in an object', `${own} begin(); feed(0.2, 2);`, rest],
  ['paused', `begin(); feed(0.2, 2); ${pause}`, `feed(9, 1); gl.resumeTransformFeedback(); ${rest}`],
  [
    'paused and unbound',
    `${own} begin(); feed(0.2, 2); ${pause}
      gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, null); gl.useProgram(null);`,
    `gl.useProgram(program); gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, own);
      gl.resumeTransformFeedback(); ${rest}`,
  ],
])('transform feedback that is %s when the capture begins is replayed', async (_, before, during) => {
  const { file, error } = await run(`${feedback} ${before}
    return { file: await record(() => { ${during} show(); }), error: gl.getError() };`);
  expect([error, pixelOf(file)]).toEqual([0, [51, 102, 153, 204]]);
  const stored = new Float32Array(callsOf(file, 'bufferContent')[0].args[1].read().buffer);
  if (during) expect([...stored]).toEqual([expect.closeTo(0.2), expect.closeTo(0.4), 0, 0]);
  await expectFaithfulReplay(file);
});

test("a query that is running is begun in the set-up, and the app's answers are stored", async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    kit.shade(gl, 'void main() { gl_FragColor = vec4(1); }');
    const query = gl.createQuery();
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
    let answer;
    const file = drawback.capture({ until: () => answer });
    kit.draw(gl);
    gl.endQuery(gl.ANY_SAMPLES_PASSED);
    while (!gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) await kit.tick();
    answer = gl.getQueryParameter(query, gl.QUERY_RESULT);
    kit.draw(gl);
    return { file: await file };`);
  expect(callsOf(file, 'beginQuery')).toMatchObject([{ setup: true }]);
  expect(Number(callsOf(file, 'getQueryParameter').at(-1).result)).toBe(1);
  await expectFaithfulReplay(file);
});

test.each(['RGBA16F', 'SRGB8_ALPHA8'])('a drawing buffer of %s is in the set-up', async (format) => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    gl.getExtension('EXT_color_buffer_float');
    gl.drawingBufferStorage(gl.${format}, 8, 4);
    kit.shade(gl, 'void main() { gl_FragColor = vec4(0.25, 2, 0, 1); }');
    return { file: await record(() => kit.draw(gl)) };`);
  expect(callsOf(file, 'drawingBufferStorage').map(({ args }) => args)).toEqual([[GL[format], 8, 4]]);
  await expectFaithfulReplay(file);
});

test('mip levels made on the GPU before the capture are stored', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const texture = kit.texture(gl);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 4, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(64).fill(51));
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 2);
    gl.clearBufferfv(gl.COLOR, 0, [1, 1, 1, 1]);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    kit.shade(gl, \`uniform sampler2D t; out vec4 color;
      void main() { color = textureLod(t, uv, 1.0 + step(0.5, uv.x)); }\`);
    return { file: await record(() => kit.draw(gl)) };`);
  expect([pixelOf(file)[0], pixelOf(file, 15)[0]]).toEqual([51, 255]);
  await expectFaithfulReplay(file);
});

test('compressed data that came from a pixel buffer is kept', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const format = gl.getExtension('WEBGL_compressed_texture_s3tc').COMPRESSED_RGB_S3TC_DXT1_EXT;
    kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }');
    kit.texture(gl);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
    gl.bufferData(gl.PIXEL_UNPACK_BUFFER, new Uint16Array([0, 0, 0, 0, 0xf800, 0, 0, 0]), gl.STATIC_DRAW);
    gl.compressedTexImage2D(gl.TEXTURE_2D, 0, format, 4, 4, 0, 8, 8);
    gl.bufferData(gl.PIXEL_UNPACK_BUFFER, 16, gl.STATIC_DRAW);
    return { file: await record(() => kit.draw(gl)) };`);
  expect(pixelOf(file)).toEqual([255, 0, 0, 255]);
  await expectFaithfulReplay(file);
});

test('the state of extensions is in the set-up', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const x = {};
    for (const extension of gl.getSupportedExtensions().map((name) => gl.getExtension(name))) {
      for (const key in extension) x[key] = extension[key].bind?.(extension) ?? extension[key];
    }
    x.clipControlEXT(x.UPPER_LEFT_EXT, x.ZERO_TO_ONE_EXT);
    x.polygonOffsetClampEXT(1, 2, 3);
    x.polygonModeWEBGL(gl.FRONT_AND_BACK, x.LINE_WEBGL);
    x.enableiOES(gl.BLEND, 2);
    x.colorMaskiOES(1, true, false, true, false);
    gl.enable(x.DEPTH_CLAMP_EXT);
    gl.enable(x.CLIP_DISTANCE3_WEBGL);
    gl.hint(gl.FRAGMENT_SHADER_DERIVATIVE_HINT, gl.NICEST);
    gl.beginQuery(x.TIME_ELAPSED_EXT, gl.createQuery());
    const layers = kit.texture(gl, gl.TEXTURE_2D_ARRAY);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8, 4, 4, 3);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, x.DEPTH_STENCIL_TEXTURE_MODE_WEBGL, 0x1901);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, x.MIRROR_CLAMP_TO_EDGE_EXT);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
    x.framebufferTextureMultiviewOVR(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, layers, 0, 1, 2);
    gl.framebufferTextureLayer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT1, layers, 0, 2);
    return { file: await record(() => gl.clear(gl.COLOR_BUFFER_BIT)) };`);
  const { calls, manifest } = readCaptureFile(file);
  const setUp = calls.filter(({ setup }) => setup).map((call) => formatCall(call));
  const wanted = [
    /^clipControlEXT\(UPPER_LEFT_EXT, ZERO_TO_ONE_EXT/,
    /^polygonOffsetClampEXT\(1, 2, 3/,
    /^polygonModeWEBGL\(FRONT_AND_BACK, LINE_WEBGL/,
    /^enableiOES\(BLEND, 2/,
    /^colorMaskiOES\(1, true, false, true, false/,
    /^enable\(DEPTH_CLAMP_EXT/,
    /^enable\(CLIP_DISTANCE3_WEBGL/,
    /^hint\(FRAGMENT_SHADER_DERIVATIVE_HINT, NICEST/,
    /^beginQuery\(TIME_ELAPSED_EXT/,
    /DEPTH_STENCIL_TEXTURE_MODE_WEBGL, (STENCIL_INDEX|6401)/,
    /TEXTURE_WRAP_S, MIRROR_CLAMP_TO_EDGE_EXT/,
    /^framebufferTextureMultiviewOVR\(FRAMEBUFFER, COLOR_ATTACHMENT0, .*, 0, 1, 2\)/,
    /^framebufferTextureLayer\(FRAMEBUFFER, COLOR_ATTACHMENT1, .*, 0, 2\)/,
  ];
  expect(wanted.filter((pattern) => !setUp.some((text) => pattern.test(text)))).toEqual([]);
  expect(manifest.contexts[0].limits.MAX_CLIP_DISTANCES_WEBGL).toBeGreaterThanOrEqual(8);
});
