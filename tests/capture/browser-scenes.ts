/* Each runs in a page, with the helpers of page-kit.ts. Edges lie on pixel borders, so any two GPUs agree on them. */

export function unpackState(gl, { texture, noise, show }) {
  const { TEXTURE_2D, UNSIGNED_BYTE } = gl;
  for (const [name, value] of [
    ['UNPACK_ALIGNMENT', 8],
    ['UNPACK_FLIP_Y_WEBGL', true],
    ['UNPACK_PREMULTIPLY_ALPHA_WEBGL', true],
  ]) {
    gl.pixelStorei(gl[name], value);
    for (const format of [gl.RGB, gl.RGBA, gl.LUMINANCE_ALPHA]) {
      texture();
      gl.texImage2D(TEXTURE_2D, 0, format, 4, 4, 0, format, UNSIGNED_BYTE, noise(256));
      gl.texSubImage2D(TEXTURE_2D, 0, 1, 1, 3, 2, format, UNSIGNED_BYTE, noise(256));
      show();
    }
  }
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  for (const [format, type] of [
    [gl.RGB, gl.UNSIGNED_SHORT_5_6_5],
    [gl.RGBA, gl.UNSIGNED_SHORT_4_4_4_4],
    [gl.RGBA, gl.UNSIGNED_SHORT_5_5_5_1],
  ]) {
    gl.texImage2D(TEXTURE_2D, 0, format, 4, 4, 0, format, type, new Uint16Array(noise(64).buffer));
    show();
  }
  gl.texImage2D(TEXTURE_2D, 0, gl.ALPHA, 4, 4, 0, gl.ALPHA, UNSIGNED_BYTE, noise(64));
  show();
  gl.texImage2D(TEXTURE_2D, 0, gl.RGBA, gl.RGBA, UNSIGNED_BYTE, new ImageData(new Uint8ClampedArray(noise(64)), 4));
  show();
}

export function sizedFormatsAndLayers(gl, { texture, noise, show, program, tile }) {
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 7);
  gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, 2);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 1);
  gl.pixelStorei(gl.UNPACK_IMAGE_HEIGHT, 6);
  gl.pixelStorei(gl.UNPACK_SKIP_IMAGES, 1);
  const floats = () => Float32Array.from(noise(400), (byte) => byte / 255);
  for (const [internalFormat, format, type, data] of [
    ['R8', 'RED', 'UNSIGNED_BYTE', noise(400)],
    ['RG8_SNORM', 'RG', 'BYTE', new Int8Array(noise(400).buffer)],
    ['SRGB8', 'RGB', 'UNSIGNED_BYTE', noise(400)],
    // GL may round or truncate when it drops bits, so these bytes are ones on which both agree.
    ['RGB565', 'RGB', 'UNSIGNED_BYTE', noise(400).map((byte) => [0, 66, 189, 255][byte & 3])],
    ['RGB10_A2', 'RGBA', 'UNSIGNED_INT_2_10_10_10_REV', new Uint32Array(noise(400).buffer)],
    ['RGBA16F', 'RGBA', 'FLOAT', floats()],
    ['R11F_G11F_B10F', 'RGB', 'FLOAT', floats()],
    ['RGB9_E5', 'RGB', 'FLOAT', floats()],
    ['DEPTH_COMPONENT24', 'DEPTH_COMPONENT', 'UNSIGNED_INT', new Uint32Array(noise(400).buffer)],
    ['DEPTH24_STENCIL8', 'DEPTH_STENCIL', 'UNSIGNED_INT_24_8', new Uint32Array(noise(400).buffer)],
  ]) {
    texture();
    gl.texImage2D(gl.TEXTURE_2D, 0, gl[internalFormat], 4, 4, 0, gl[format], gl[type], data);
    show();
  }
  for (const [target, sampler, depth] of [
    [gl.TEXTURE_3D, 'sampler3D', 'uv.x'],
    [gl.TEXTURE_2D_ARRAY, 'sampler2DArray', 'floor(uv.x * 4.0)'],
  ]) {
    texture(target);
    gl.texStorage3D(target, 1, gl.RGB8, 4, 4, 4);
    gl.texSubImage3D(target, 0, 1, 0, 1, 3, 4, 3, gl.RGB, gl.UNSIGNED_BYTE, noise(1000), 5);
    program(`uniform highp ${sampler} map;`, `color = texture(map, vec3(uv, ${depth}))`);
    tile();
  }
}

export function incompleteTextures(gl, { texture, noise, show }) {
  const { TEXTURE_2D, RGBA } = gl;
  const level = (index, size) =>
    gl.texImage2D(TEXTURE_2D, index, RGBA, size, size, 0, RGBA, gl.UNSIGNED_BYTE, noise(1024));
  show();
  texture(TEXTURE_2D, gl.NEAREST_MIPMAP_NEAREST);
  for (const change of [
    () => {},
    () => level(0, 2),
    () => level(1, 1),
    () => level(0, 4),
    () => gl.generateMipmap(TEXTURE_2D),
    () => (gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST), level(0, 3)),
    () => gl.texParameteri(TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.REPEAT),
    () => gl.deleteTexture(gl.getParameter(gl.TEXTURE_BINDING_2D)),
  ]) {
    change();
    show();
  }
  gl.getExtension('OES_texture_float');
  texture(TEXTURE_2D, gl.LINEAR);
  gl.texImage2D(TEXTURE_2D, 0, gl.RGBA32F ?? RGBA, 1, 1, 0, RGBA, gl.FLOAT, Float32Array.of(1, 0.5, 0, 1));
  show();
  gl.getExtension('OES_texture_float_linear');
  show();
}

export function copiesToTextures(gl, { texture, noise, show }) {
  texture();
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8, 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise(256));
  show();
  for (const format of [gl.RGBA, gl.RGB, gl.LUMINANCE, gl.LUMINANCE_ALPHA, gl.ALPHA]) {
    texture();
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, format, -2, -3, 16, 16, 0);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 9, 1, 3, 4, 5, 6);
    show();
  }
  gl.readPixels(3, 2, 9, 5, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(180));
}

export function blitsAndDrawBuffers(gl, { texture, program, framebuffer, quad, show }) {
  const points = [gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1];
  const multisampled = framebuffer();
  for (const point of points) {
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.RGBA8, 16, 16);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, renderbuffer);
  }
  gl.drawBuffers(points);
  program('layout(location = 1) out vec4 second;', 'color = vec4(uv, 0, 1); second = vec4(0, uv, 1)');
  quad();
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(2, 3, 5, 6);
  gl.clearBufferfv(gl.COLOR, 1, [9, 1, 0, 0, 1], 1);
  gl.disable(gl.SCISSOR_TEST);

  const resolved = framebuffer();
  for (const point of points) {
    const target = texture();
    gl.texStorage2D(gl.TEXTURE_2D, 2, gl.RGBA8, 32, 32);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, 1);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 1);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, multisampled);
    gl.readBuffer(point);
    gl.blitFramebuffer(0, 0, 16, 16, 0, 0, 16, 16, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, [point]);
    show();
  }
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved);
  gl.blitFramebuffer(0, 0, 16, 16, 32, 48, 0, 16, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(36, 20, 20, 20);
  gl.blitFramebuffer(16, 0, 0, 16, 32, 16, 64, 48, gl.COLOR_BUFFER_BIT, gl.LINEAR);
}

export function cubeFacesAndLayers(gl, { texture, program, framebuffer, tile }) {
  const cube = texture(gl.TEXTURE_CUBE_MAP, gl.NEAREST_MIPMAP_NEAREST);
  const array = texture(gl.TEXTURE_2D_ARRAY);
  gl.texStorage2D(gl.TEXTURE_CUBE_MAP, 3, gl.RGBA8, 4, 4);
  gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8UI, 4, 4, 6);
  framebuffer();
  for (let i = 0; i < 6; i++) {
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_CUBE_MAP_POSITIVE_X + i, cube, 0);
    gl.clearColor(i / 5, i % 2, 1 - i / 5, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, array, 0, i);
    gl.clearBufferuiv(gl.COLOR, 0, [i * 50, 255 - i * 50, 7, 255]);
  }
  gl.readPixels(0, 0, 4, 4, gl.RGBA_INTEGER, gl.UNSIGNED_INT, new Uint32Array(64));
  gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
  for (const direction of ['1, uv - 0.5', '-1, uv - 0.5', 'uv - 0.5, -1']) {
    program('uniform samplerCube map;', `color = textureLod(map, vec3(${direction}), 2.0)`);
    tile();
  }
  program('uniform highp usampler2DArray map;', 'color = vec4(texture(map, vec3(uv, floor(uv.x * 8.0)))) / 255.0');
  tile();
}

export function uniformBlocks(gl, { program, buffer, noise, tile, at }) {
  const made = program(
    `struct Light { vec3 tint; float gain; };
    layout(std140) uniform Scene { float weights[2]; layout(row_major) mat2x3 frame; Light light; };
    layout(std140) uniform Object { vec4 base; } object;
    uniform bool dim; uniform mat2 turn; uniform ivec2 steps[3];`,
    `color = object.base * weights[1] + vec4(frame * (turn * uv) * light.tint * light.gain, 0);
    color.r += float(steps[2].y) * 0.1; if (dim) color *= 0.5`,
  );
  const data = buffer(
    gl.UNIFORM_BUFFER,
    Float32Array.from(noise(512), (byte) => byte / 255),
  );
  gl.uniformBlockBinding(made, gl.getUniformBlockIndex(made, 'Scene'), 3);
  gl.uniformMatrix2fv(at('turn'), true, [1, 0.5, 0, 1]);
  for (let i = 0; i < 4; i++) {
    gl.bindBufferRange(gl.UNIFORM_BUFFER, 3, data, 256 * i, 256);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, data);
    gl.uniform1f(at('dim'), i % 2);
    gl.uniform2iv(at('steps[1]'), [0, 0, 0, i]);
    tile();
    gl.bufferSubData(gl.UNIFORM_BUFFER, 4, Float32Array.of(9, i / 4, 0), 1, 1);
    tile();
    gl.copyBufferSubData(gl.UNIFORM_BUFFER, gl.UNIFORM_BUFFER, 1024 + i * 16, 0, 16);
  }
  gl.getBufferSubData(gl.UNIFORM_BUFFER, 8, new Float32Array(8));
}

export function instancesAndVertexArrays(gl, { program, buffer, noise, tile }) {
  const es3 = gl instanceof WebGL2RenderingContext;
  const [input, output, varying] = es3 ? ['in', 'out', 'in'] : ['attribute', 'varying', 'varying'];
  const instancing = gl.getExtension('ANGLE_instanced_arrays');
  const arrays = gl.getExtension('OES_vertex_array_object');
  const multi = gl.getExtension('WEBGL_multi_draw');
  const call = (name, ...args) =>
    (gl[name]?.bind(gl) ?? instancing[`${name}ANGLE`]?.bind(instancing) ?? arrays[`${name}OES`].bind(arrays))(...args);
  const made = program(`${varying} vec4 shade;`, 'color = shade', {
    declarations: `${input} vec4 tint; ${input} mat2 place; ${output} vec4 shade;`,
    body: 'shade = tint; gl_Position.xy = position * place[0] + place[1];',
  });
  const [tint, place] = ['tint', 'place'].map((name) => gl.getAttribLocation(made, name));
  const corners = gl.getParameter(gl.ARRAY_BUFFER_BINDING);
  const array = call('createVertexArray');
  call('bindVertexArray', array);
  const feed = (location, divisor, ...layout) => {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, ...layout);
    call('vertexAttribDivisor', location, divisor);
  };
  gl.bindBuffer(gl.ARRAY_BUFFER, corners);
  feed(0, 0, 2, gl.FLOAT, false, 0, 0);
  buffer(gl.ARRAY_BUFFER, noise(64));
  feed(tint, 2, 3, gl.UNSIGNED_BYTE, true, 5, 3);
  buffer(gl.ARRAY_BUFFER, Float32Array.of(-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5));
  feed(place + 1, 1, 2, gl.FLOAT, false, 0, 0);
  buffer(gl.ELEMENT_ARRAY_BUFFER, Uint8Array.of(0, 0, 0, 1, 2, 2, 1, 3));
  gl.vertexAttrib2f(place, 0.375, 0.25);
  gl.vertexAttrib3f(tint, 1, 0.5, 0);
  tile(() => call('drawElementsInstanced', gl.TRIANGLES, 6, gl.UNSIGNED_BYTE, 2, 4));
  tile(() => multi.multiDrawElementsInstancedWEBGL(gl.TRIANGLES, [3, 3], 0, gl.UNSIGNED_BYTE, [2, 5], 0, [3, 3], 0, 2));
  call('deleteVertexArray', array);
  tile();
}

export function depthAndStencil(gl, { program, texture, framebuffer, quad, tile, show }) {
  const es3 = gl instanceof WebGL2RenderingContext;
  const depthTextures = gl.getExtension('WEBGL_depth_texture');
  const slope = program('', 'color = vec4(uv, 1, 1)', { declarations: '', body: 'gl_Position.z = position.x;' });
  const masked = () => {
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(0, 4, 64, 4);
    gl.clearStencil(0x1ff);
    gl.stencilMask(5);
    gl.clear(gl.STENCIL_BUFFER_BIT);
    gl.disable(gl.SCISSOR_TEST);
    gl.clearDepth(0.75);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.NOTEQUAL, 5, 255);
    gl.enable(gl.DEPTH_TEST);
    gl.useProgram(slope);
    quad();
    gl.disable(gl.STENCIL_TEST);
    gl.disable(gl.DEPTH_TEST);
  };
  tile(masked);
  framebuffer();
  const [color, depth] = [texture(), texture()];
  const packed = depthTextures?.UNSIGNED_INT_24_8_WEBGL ?? gl.UNSIGNED_INT_24_8;
  gl.texImage2D(
    gl.TEXTURE_2D,
    0,
    es3 ? gl.DEPTH24_STENCIL8 : gl.DEPTH_STENCIL,
    16,
    16,
    0,
    gl.DEPTH_STENCIL,
    packed,
    null,
  );
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
  gl.bindTexture(gl.TEXTURE_2D, color);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 16, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
  masked();
  show();
  gl.bindTexture(gl.TEXTURE_2D, depth);
  show();
}

export function oneTileAFrame(gl, { texture, noise, show }) {
  texture();
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 4, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise(64));
  show();
  return (frame) => {
    gl.texSubImage2D(gl.TEXTURE_2D, 0, frame % 4, 0, 1, 4, gl.RGBA, gl.UNSIGNED_BYTE, noise(16));
    if (frame === 3) gl.canvas.height = 48;
    show();
  };
}

export function feedbackLoop(gl, { texture, noise, framebuffer, quad, show }) {
  const target = texture();
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 4, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise(64));
  framebuffer();
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  quad();
  show();
}
