/* Each runs in the page with the kit. A scene that returns a function does the rest of its work in later frames. */

/** Fetches each image's texels into a float target, and reads them back. */
export function fetchEveryTexel(gl, { program, texture, quad, framebuffer }, { extension, images, side }) {
  for (const name of ['EXT_color_buffer_float', extension]) gl.getExtension(name);
  program('uniform highp sampler2D map;', 'color = texelFetch(map, ivec2(gl_FragCoord.xy), 0)');
  framebuffer();
  const target = texture();
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, side, side);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  for (const { format, width, height, bytes } of images) {
    texture();
    gl.compressedTexImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, Uint8Array.from(bytes));
    gl.viewport(0, 0, width, height);
    quad();
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, new Float32Array(4 * width * height));
  }
}

export function partsAndLayers(gl, { program, texture, noise, quad, buffer }) {
  const s3tc = gl.getExtension('WEBGL_compressed_texture_s3tc');
  const bc7 = gl.getExtension('EXT_texture_compression_bptc').COMPRESSED_RGBA_BPTC_UNORM_EXT;
  const etc2 = gl.getExtension('WEBGL_compressed_texture_etc').COMPRESSED_RGB8_ETC2;
  const astc = gl.getExtension('WEBGL_compressed_texture_astc').COMPRESSED_RGBA_ASTC_6x5_KHR;
  const [dxt1, dxt5] = [s3tc.COMPRESSED_RGBA_S3TC_DXT1_EXT, s3tc.COMPRESSED_RGBA_S3TC_DXT5_EXT];

  const patched = texture();
  gl.texStorage2D(gl.TEXTURE_2D, 1, dxt1, 16, 16);
  gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 0, 4, 12, 8, dxt1, noise(48));
  gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 8, 8, 8, 8, dxt1, noise(32));
  const mipped = texture(gl.TEXTURE_2D, gl.NEAREST_MIPMAP_NEAREST);
  for (const [level, size] of [8, 4, 2, 1].entries()) {
    gl.compressedTexImage2D(gl.TEXTURE_2D, level, etc2, size, size, 0, noise(size > 4 ? 32 : 8));
  }
  const overhanging = texture();
  gl.compressedTexImage2D(gl.TEXTURE_2D, 0, astc, 16, 16, 0, noise(192));
  const oneColor = Uint8Array.of(0xfc, 0xfd, ...Array(6).fill(255), ...noise(8));
  gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 12, 10, 4, 5, astc, oneColor);
  texture(gl.TEXTURE_CUBE_MAP);
  for (let face = 0; face < 6; face++) {
    gl.compressedTexImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, dxt5, 4, 4, 0, noise(16));
  }
  texture(gl.TEXTURE_2D_ARRAY);
  gl.compressedTexImage3D(gl.TEXTURE_2D_ARRAY, 0, dxt5, 8, 8, 4, 0, noise(256));
  gl.compressedTexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 4, 0, 1, 4, 8, 2, dxt5, noise(64));
  texture(gl.TEXTURE_3D);
  gl.texStorage3D(gl.TEXTURE_3D, 1, bc7, 8, 8, 4);
  gl.compressedTexSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 0, 8, 8, 4, bc7, noise(256));

  const slices = 'vec3(fract(uv * 2.0), floor(uv.x * 2.0) + 2.0 * floor(uv.y * 2.0))';
  const programs = [
    ['samplerCube', 'texture(map, vec3(uv * 4.0 - 1.99, 0.8))'],
    ['sampler2DArray', `texture(map, ${slices})`],
    ['sampler3D', `texture(map, (${slices} + vec3(0, 0, 0.5)) / vec3(1, 1, 4))`],
    ['sampler2D', `textureLod(map, ${slices}.xy, ${slices}.z)`],
  ].map(([type, value]) => program(`uniform highp ${type} map;`, `color = ${value}`));
  const flat = program('uniform sampler2D map;', 'color = texture(map, uv)');
  const fromBuffer = texture();
  const blocks = buffer(gl.COPY_READ_BUFFER, noise(200));

  return () => {
    let tiles = 0;
    const show = (shader, map) => {
      gl.useProgram(shader);
      gl.bindTexture(gl.TEXTURE_2D, map);
      gl.viewport((tiles % 4) * 16, (tiles++ >> 2) * 16, 16, 16);
      quad();
    };
    for (const shader of programs) show(shader, mipped);
    for (const map of [overhanging, patched]) show(flat, map);
    gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 12, 0, 4, 8, dxt1, noise(16));
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, blocks);
    gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 0, 12, 8, 4, dxt1, 16, 24);
    show(flat, patched);
    gl.bindTexture(gl.TEXTURE_2D, fromBuffer);
    gl.compressedTexImage2D(gl.TEXTURE_2D, 0, dxt5, 8, 8, 0, 64, 48);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    show(flat, fromBuffer);
    window.ready = true;
  };
}
