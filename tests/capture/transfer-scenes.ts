/* Each runs in the page with the kit, and reads back all that it wants checked. */

/** Every format and type that WebGL 2 lets fill each sized format. */
export function everyUpload(gl, { program, texture, noise, quad, framebuffer, buffer }, fromBuffer) {
  gl.getExtension('EXT_color_buffer_float');
  const sizes = { BYTE: 8, SHORT: 16, INT: 32 };
  const pairs = Object.entries({ R: 'RED', RG: 'RG', RGB: 'RGB', RGBA: 'RGBA' }).flatMap(([name, format]) => [
    `${name}8 ${format} UNSIGNED_BYTE`,
    `${name}8_SNORM ${format} BYTE`,
    `${name}16F ${format} HALF_FLOAT FLOAT`,
    `${name}32F ${format} FLOAT`,
    ...Object.entries(sizes).flatMap(([type, bits]) => [
      `${name}${bits}I ${format}_INTEGER ${type}`,
      `${name}${bits}UI ${format}_INTEGER UNSIGNED_${type}`,
    ]),
  ]);
  pairs.push(
    ...['LUMINANCE', 'ALPHA', 'LUMINANCE_ALPHA'].map((name) => `${name} ${name} UNSIGNED_BYTE`),
    'SRGB8 RGB UNSIGNED_BYTE',
    'SRGB8_ALPHA8 RGBA UNSIGNED_BYTE',
    'RGB565 RGB UNSIGNED_SHORT_5_6_5',
    'RGBA4 RGBA UNSIGNED_SHORT_4_4_4_4',
    'RGB5_A1 RGBA UNSIGNED_SHORT_5_5_5_1',
    'RGB10_A2 RGBA UNSIGNED_INT_2_10_10_10_REV',
    'RGB10_A2UI RGBA_INTEGER UNSIGNED_INT_2_10_10_10_REV',
    'R11F_G11F_B10F RGB UNSIGNED_INT_10F_11F_11F_REV HALF_FLOAT FLOAT',
    'RGB9_E5 RGB UNSIGNED_INT_5_9_9_9_REV HALF_FLOAT FLOAT',
    'DEPTH_COMPONENT16 DEPTH_COMPONENT UNSIGNED_SHORT UNSIGNED_INT',
    'DEPTH_COMPONENT24 DEPTH_COMPONENT UNSIGNED_INT',
    'DEPTH_COMPONENT32F DEPTH_COMPONENT FLOAT',
    'DEPTH24_STENCIL8 DEPTH_STENCIL UNSIGNED_INT_24_8',
  );
  const programs = ['', 'i', 'u'].map((prefix) =>
    program(`uniform highp ${prefix}sampler2D map;`, 'color = vec4(texelFetch(map, ivec2(gl_FragCoord.xy), 0))'),
  );
  framebuffer();
  const target = texture();
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, 5, 3);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  for (const [name, value] of Object.entries({ ALIGNMENT: 8, ROW_LENGTH: 7, SKIP_PIXELS: 1, SKIP_ROWS: 2 })) {
    gl.pixelStorei(gl[`UNPACK_${name}`], value);
  }
  const dataOf = (type) => {
    if (type === 'FLOAT') return Float32Array.from(noise(160), (byte) => (byte >> 4) / 8 - 0.5);
    if (type === 'HALF_FLOAT') return Uint16Array.from(noise(160), (byte) => 0x3800 + ((byte & 63) << 5));
    const bits = sizes[/BYTE|SHORT|INT/.exec(type)[0]];
    return new window[`${type.startsWith('UN') ? 'Uint' : 'Int'}${bits}Array`](noise(640).buffer);
  };
  for (const [internal, format, ...types] of pairs.map((pair) => pair.split(' '))) {
    for (const type of types) {
      texture();
      if (fromBuffer) buffer(gl.PIXEL_UNPACK_BUFFER, dataOf(type));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl[internal], 5, 3, 0, gl[format], gl[type], fromBuffer ? 16 : dataOf(type));
      gl.useProgram(programs[internal.endsWith('UI') ? 2 : internal.endsWith('I') ? 1 : 0]);
      quad();
      gl.readPixels(0, 0, 5, 3, gl.RGBA, gl.FLOAT, new Float32Array(60));
    }
  }
}

/** What was drawn goes to a buffer, and from there to a texture, to vertices and back to the app. */
export function throughPixelBuffers(gl, { program, texture, noise, tile, show, buffer, framebuffer, quad }) {
  gl.getExtension('EXT_color_buffer_float');
  program('', 'color = vec4(uv, 0.3, 1)');
  tile();
  const packed = buffer(gl.PIXEL_PACK_BUFFER, noise(2048));
  for (const [name, value] of Object.entries({ ALIGNMENT: 8, ROW_LENGTH: 19, SKIP_PIXELS: 2, SKIP_ROWS: 1 })) {
    for (const direction of ['PACK', 'UNPACK']) gl.pixelStorei(gl[`${direction}_${name}`], value);
  }
  gl.readPixels(-3, -2, 16, 16, gl.RGBA, gl.UNSIGNED_BYTE, 12);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, new Uint8Array(2048));
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, packed);
  texture();
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 16, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, 12);
  show();
  texture(gl.TEXTURE_2D_ARRAY);
  gl.pixelStorei(gl.UNPACK_IMAGE_HEIGHT, 6);
  gl.pixelStorei(gl.UNPACK_SKIP_IMAGES, 1);
  gl.texImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, 8, 4, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, 12);
  program('uniform highp sampler2DArray map;', 'color = texture(map, vec3(uv, uv.x))');
  tile();

  framebuffer();
  const floats = texture();
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, 4, 1);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, floats, 0);
  program('', 'color = vec4(tan(gl_FragCoord.x), 0.5, 0.25, 1)');
  quad();
  gl.readPixels(0, 0, 4, 1, gl.RGBA, gl.FLOAT, 0);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, new Uint8Array(2048));
  gl.bindBuffer(gl.ARRAY_BUFFER, packed);
  gl.enableVertexAttribArray(1);
  gl.vertexAttribPointer(1, 4, gl.FLOAT, false, 0, 21 * 16);
  const vertex = { declarations: 'layout(location = 1) in vec4 paint; out vec4 tint;', body: 'tint = paint;' };
  program('in vec4 tint;', 'color = tint', vertex);
  tile();
}

export function stencilTexturing(gl, { program, texture, noise, framebuffer, quad }) {
  const { DEPTH_STENCIL_TEXTURE_MODE_WEBGL: MODE, STENCIL_INDEX_WEBGL } = gl.getExtension('WEBGL_stencil_texturing');
  const map = texture();
  const data = new Uint32Array(noise(1024).buffer);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.DEPTH24_STENCIL8, 16, 16, 0, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8, data);
  const target = framebuffer();
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, map, 0);
  const half = program('', 'if (uv.x > uv.y) discard');
  const stencil = program('uniform highp usampler2D map;', 'color = vec4(float(texture(map, uv).r) / 255.0, 0, 0, 1)');
  gl.texParameteri(gl.TEXTURE_2D, MODE, STENCIL_INDEX_WEBGL);
  gl.stencilOp(gl.KEEP, gl.KEEP, gl.INVERT);
  const depth = program('uniform highp sampler2D map;', 'color = texture(map, uv)');
  const tile = (shader, place) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(16 * place, 0, 16, 16);
    gl.useProgram(shader);
    quad();
  };
  return () => {
    tile(stencil, 0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, 16, 16);
    gl.enable(gl.STENCIL_TEST);
    gl.useProgram(half);
    quad();
    gl.disable(gl.STENCIL_TEST);
    tile(stencil, 1);
    gl.texParameteri(gl.TEXTURE_2D, MODE, gl.DEPTH_COMPONENT);
    tile(depth, 2);
    gl.texParameteri(gl.TEXTURE_2D, MODE, STENCIL_INDEX_WEBGL);
    window.ready = true;
  };
}

/** Values that lie between two that the target can hold. */
export function smallFloatTarget(gl, { program, texture, quad, framebuffer }) {
  gl.getExtension('EXT_color_buffer_float');
  framebuffer();
  const target = texture();
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R11F_G11F_B10F, 16, 16);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  program('', 'color = vec4(gl_FragCoord.xy * 1.37 - 2.0, gl_FragCoord.x * gl_FragCoord.y * 233.0, 1)');
  quad();
  gl.readPixels(0, 0, 16, 16, gl.RGBA, gl.FLOAT, new Float32Array(1024));
  gl.clearBufferfv(gl.COLOR, 0, [1.014, 2047, 2047, 1]);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, new Float32Array(4));
}
