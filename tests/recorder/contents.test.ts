import { describe, expect, test } from 'vitest';
import { GL } from '../../src/container/gl-enums.ts';
import { callsOf, expectFaithfulReplay, picturesOf, usePage } from './in-page.ts';

const run = usePage();

const valuesOf = (image, Type) => [...new Type(image.bytes.read().buffer)];
const contentsOf = (file) => callsOf(file, 'textureContent').map(({ args }) => args[3]);
const ramp = (length, step, start = 0) => Array.from({ length }, (_, i) => start + i * step);

describe('a texture from before the capture is stored exactly', () => {
  const floats = [0, 1, -2.5, 1e-20, 3e38, 0.1, -1e-3, 65504, 7, 1 / 3, -0.75, 1234.5678];
  const halves = [0, 0x3c00, 0xc100, 0x7bff, 0x0400, 0x2e66, 0x3555, 0xb400, 0x4000, 0x1234, 0x5678, 0x9abc];
  // Each has 12 values, in rows of 1 to 4 channels.
  const cases = [
    ['webgl2', 'RGBA8', 'RGBA', 'UNSIGNED_BYTE', 4, Uint8Array, ramp(12, 21)],
    ['webgl2', 'RG8', 'RG', 'UNSIGNED_BYTE', 2, Uint8Array, ramp(12, 21)],
    ['webgl2', 'SRGB8_ALPHA8', 'RGBA', 'UNSIGNED_BYTE', 4, Uint8Array, ramp(12, 21, 1)],
    ['webgl2', 'SRGB8', 'RGB', 'UNSIGNED_BYTE', 3, Uint8Array, ramp(12, 21, 1)],
    ['webgl2', 'LUMINANCE_ALPHA', 'LUMINANCE_ALPHA', 'UNSIGNED_BYTE', 2, Uint8Array, ramp(12, 21)],
    ['webgl2', 'RGB16F', 'RGB', 'HALF_FLOAT', 3, Uint16Array, halves],
    ['webgl2', 'R32F', 'RED', 'FLOAT', 1, Float32Array, floats],
    ['webgl2', 'RGB32I', 'RGB_INTEGER', 'INT', 3, Int32Array, ramp(12, 3e8, -2e9)],
    ['webgl2', 'RG32UI', 'RG_INTEGER', 'UNSIGNED_INT', 2, Uint32Array, ramp(12, 3.8e8)],
    ['webgl2', 'DEPTH_COMPONENT32F', 'DEPTH_COMPONENT', 'FLOAT', 1, Float32Array, ramp(12, 0.09)],
    ['webgl', 'RGB', 'RGB', 'UNSIGNED_BYTE', 3, Uint8Array, ramp(12, 21)],
    ['webgl', 'ALPHA', 'ALPHA', 'UNSIGNED_BYTE', 1, Uint8Array, ramp(12, 21)],
    ['webgl', 'RGBA', 'RGBA', 'FLOAT', 4, Float32Array, floats],
  ];
  test.each(cases)('%s %s %s %s', async (api, internal, format, type, channels, Type, values) => {
    const prefix = { RGB32I: 'i', RG32UI: 'u' }[internal] ?? '';
    const shader =
      api === 'webgl'
        ? 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }'
        : `uniform highp ${prefix}sampler2D t; out vec4 color; void main() { color = vec4(texture(t, uv)); }`;
    const { file } = await run(`
      const gl = kit.context('${api}', {}, 12);
      gl.getExtension('OES_texture_float');
      kit.shade(gl, '${shader}');
      kit.texture(gl);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      const data = new ${Type.name}([${values}]);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.${internal}, ${12 / channels}, 1, 0, gl.${format}, gl.${type}, data);
      return { file: await record(() => kit.draw(gl)) };`);
    const [image] = contentsOf(file);
    expect([image.format, image.type]).toEqual([GL[format], GL[type]]);
    expect(valuesOf(image, Type)).toEqual([...new Type(values)]);
    await expectFaithfulReplay(file);
  });
});

test.each([
  ['webgl', 'RGBA', 'UNSIGNED_BYTE', 'Uint8Array'],
  ['webgl2', 'RGBA8', 'UNSIGNED_BYTE', 'Uint8Array'],
  ['webgl2', 'RGBA32F', 'FLOAT', 'Float32Array'],
])('every texel of every level and face of a cube is stored: %s %s', async (api, internal, type, Type) => {
  const { file } = await run(`
    const gl = kit.context('${api}');
    kit.shade(gl, 'uniform samplerCube t; void main() { gl_FragColor = textureCube(t, vec3(uv - 0.5, 0.3)); }');
    kit.texture(gl, gl.TEXTURE_CUBE_MAP);
    for (let face = 0; face < 6; face++) for (let level = 0; level < 3; level++) {
      const size = 4 >> level;
      const data = ${Type}.from({ length: 4 * size * size }, (_, i) => 30 * face + 7 * level + i);
      const target = gl.TEXTURE_CUBE_MAP_POSITIVE_X + face;
      gl.texImage2D(target, level, gl.${internal}, size, size, 0, gl.RGBA, gl.${type}, data);
    }
    return { file: await record(() => kit.draw(gl)) };`);
  const calls = callsOf(file, 'textureContent');
  expect(calls).toHaveLength(18);
  for (const [, target, level, image] of calls.map(({ args }) => args)) {
    const start = 30 * (target - GL.TEXTURE_CUBE_MAP_POSITIVE_X) + 7 * level;
    expect(valuesOf(image, globalThis[Type])).toEqual(ramp(4 * (4 >> level) ** 2, 1, start));
  }
  await expectFaithfulReplay(file);
});

test.each([
  ['TEXTURE_3D', 'sampler3D', 1],
  ['TEXTURE_2D_ARRAY', 'sampler2DArray', 2],
])('all layers of a %s are stored, with its generated levels', async (target, sampler, layersOfMip) => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    kit.shade(gl, 'uniform highp ${sampler} t; out vec4 color; void main() { color = texture(t, vec3(uv, 0.9)); }');
    kit.texture(gl, gl.${target});
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    const data = new Uint8Array([${ramp(8, 30)}]);
    gl.texImage3D(gl.${target}, 0, gl.R8, 2, 2, 2, 0, gl.RED, gl.UNSIGNED_BYTE, data);
    gl.generateMipmap(gl.${target});
    return { file: await record(() => kit.draw(gl)) };`);
  const [base, mip] = contentsOf(file);
  expect(valuesOf(base, Uint8Array)).toEqual(ramp(8, 30));
  expect([mip.width, mip.height, mip.depth]).toEqual([1, 1, layersOfMip]);
  await expectFaithfulReplay(file);
});

test.each([0, 4])('colour, depth and stencil left in renderbuffers of %i samples are stored', async (samples) => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const attachments = [[gl.RGBA8, gl.COLOR_ATTACHMENT0], [gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL_ATTACHMENT]];
    for (const [format, point] of attachments) {
      const renderbuffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, ${samples}, format, 16, 16);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, renderbuffer);
    }
    gl.enable(gl.SCISSOR_TEST);
    [[1, 0xa5], [0.25, 0xa5], [1, 0x5a], [0.25, 0x5a]].forEach(([depth, stencil], i) => {
      gl.scissor(4 * i, 0, 4, 16);
      gl.clearBufferfv(gl.COLOR, 0, [0, 0, 1, 1]);
      gl.clearBufferfi(gl.DEPTH_STENCIL, 0, depth, stencil);
    });
    gl.disable(gl.SCISSOR_TEST);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.EQUAL, 0xa5, 0xff);
    kit.shade(gl, 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }');
    return { file: await record(() => {
      kit.draw(gl);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
      gl.blitFramebuffer(0, 0, 16, 16, 0, 0, 16, 16, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }) };`);
  const [picture] = picturesOf(file);
  expect([0, 4, 8, 12].map((x) => picture[4 * x])).toEqual([255, 0, 0, 0]);
  await expectFaithfulReplay(file);
});

test('a depth texture drawn before the capture is stored in WebGL 1', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl');
    gl.getExtension('WEBGL_depth_texture');
    const depth = kit.texture(gl);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT, 4, 4, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
    gl.clearDepth(0.4);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = vec4(texture2D(t, uv).r, 0, 0, 1); }');
    return { file: await record(() => kit.draw(gl)) };`);
  expect(valuesOf(contentsOf(file)[0], Float32Array)[5]).toBeCloseTo(0.4, 4);
  await expectFaithfulReplay(file);
});

test('contents that the frame overwrites or never reads are left out', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const [unused, target] = [0, 1].map((unit) => {
      gl.activeTexture(gl.TEXTURE1 + unit);
      const texture = kit.texture(gl);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 4, 4);
      return texture;
    });
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
    const program = kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }');
    gl.uniform1i(gl.getUniformLocation(program, 't'), 2);
    gl.clearColor(0, 1, 0, 1);
    return { file: await record(() => {
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      kit.draw(gl);
    }) };`);
  expect(contentsOf(file)).toEqual([]);
  expect([...picturesOf(file)[0].subarray(0, 4)]).toEqual([0, 255, 0, 255]);
  await expectFaithfulReplay(file);
});

test.each(['webgl', 'webgl2'])('a preserved canvas is stored: %s', async (api) => {
  const { file } = await run(`
    const gl = kit.context('${api}', { preserveDrawingBuffer: true });
    gl.clearColor(0, 1, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    await kit.tick();
    kit.shade(gl, 'void main() { if (uv.x < 0.5) discard; gl_FragColor = vec4(1); }');
    return { file: await record(() => kit.draw(gl)) };`);
  expect([...picturesOf(file)[0].subarray(0, 4)]).toEqual([0, 255, 0, 255]);
  await expectFaithfulReplay(file);
});

test.each(['webgl', 'webgl2'])('a 2D canvas is stored as flipped and premultiplied for the GPU: %s', async (api) => {
  const { file } = await run(`
    const gl = kit.context('${api}');
    const source = new OffscreenCanvas(1, 2).getContext('2d');
    source.putImageData(new ImageData(new Uint8ClampedArray([255, 0, 0, 128, 0, 0, 255, 255]), 1), 0, 0);
    kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }');
    return { file: await record(() => {
      kit.texture(gl);
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source.canvas);
      kit.draw(gl);
    }) };`);
  const [{ args }] = callsOf(file, 'texImage2D');
  expect(args.slice(3, 5)).toEqual([1, 2]);
  expect(valuesOf(args[8], Uint8Array)).toEqual([0, 0, 255, 255, 128, 0, 0, 128]);
  await expectFaithfulReplay(file);
});

test('of a large array, only the range that a call reads is stored', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const heap = Float32Array.from({ length: 1 << 20 }, (_, i) => (i % 8) / 8);
    const program = kit.shade(gl, \`uniform vec4 tint; uniform Block { vec4 bias; }; uniform sampler2D t;
      out vec4 color; void main() { color = tint * texture(t, uv) + bias; }\`);
    const tint = gl.getUniformLocation(program, 'tint');
    gl.uniformBlockBinding(program, 0, 3);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 3, gl.createBuffer());
    return { file: await record(() => {
      gl.uniform4fv(tint, heap, 1004, 4);
      gl.bufferData(gl.UNIFORM_BUFFER, heap, gl.DYNAMIC_DRAW, 2000, 4);
      kit.texture(gl);
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 3);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, 2, 2, 0, gl.RED, gl.FLOAT, heap, 3001);
      kit.draw(gl);
      gl.pixelStorei(gl.PACK_ROW_LENGTH, 5);
      gl.readPixels(6, 6, 3, 3, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(heap.buffer), 40);
    }) };`);
  const argsOf = (name) => callsOf(file).find((call) => call.name === name).args;
  expect([...argsOf('uniform4fv')[1]]).toEqual([0.5, 0.625, 0.75, 0.875]);
  expect(argsOf('bufferData')[1].byteLength).toBe(16);
  expect(argsOf('texImage2D')[8].byteLength).toBe(20);
  expect(callsOf(file, 'readPixels')[0].result.bytes.byteLength).toBe(36);
  await expectFaithfulReplay(file);
});

test('compressed data from before the capture is kept as uploaded', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl');
    const format = gl.getExtension('WEBGL_compressed_texture_s3tc').COMPRESSED_RGB_S3TC_DXT1_EXT;
    kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }');
    kit.texture(gl);
    const block = new Uint8Array([${ramp(8, 9)}]);
    gl.compressedTexImage2D(gl.TEXTURE_2D, 0, format, 4, 4, 0, block);
    block.fill(0);
    return { file: await record(() => kit.draw(gl)) };`);
  expect([...callsOf(file, 'compressedTexImage2D')[0].args[7].read()]).toEqual(ramp(8, 9));
});
