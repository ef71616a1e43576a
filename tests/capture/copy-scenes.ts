/* Each runs in the page with the kit, and reads back all that it wants checked. */

export function everyBlit(gl, { texture, noise, framebuffer, program, quad }) {
  gl.getExtension('EXT_color_buffer_float');
  const target = (internal, format, type, data, point = gl.COLOR_ATTACHMENT0) => {
    const image = texture();
    gl.texImage2D(gl.TEXTURE_2D, 0, internal, 16, 16, 0, format, type, data);
    const made = framebuffer();
    gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, image, 0);
    return made;
  };
  const blit = (from, to, rects, mask, filter) => {
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to);
    gl.blitFramebuffer(...rects, mask, filter);
    gl.bindFramebuffer(gl.FRAMEBUFFER, to);
  };
  const RECTS = [
    [16, 16, 0, 0, 16, 16, 0, 0],
    [2, 14, 14, 2, 13, 1, 1, 13],
    [3, 3, 8, 8, 0, 15, 15, 0],
    [-4, 6, 12, 22, 0, 0, 16, 16],
    [0, 0, 15, 15, -2, 13, 3, 18],
  ];
  const [linear, srgb, whole] = [
    [gl.RGBA8, gl.RGBA],
    [gl.SRGB8_ALPHA8, gl.RGBA],
    [gl.RGBA8UI, gl.RGBA_INTEGER],
  ];
  for (const [from, to] of [
    [linear, linear],
    [linear, srgb],
    [srgb, linear],
    [srgb, srgb],
    [whole, whole],
  ]) {
    for (const filter of from === whole ? [gl.NEAREST] : [gl.NEAREST, gl.LINEAR]) {
      for (const rects of RECTS) {
        const [source, destination] = [from, to].map((format) => target(...format, gl.UNSIGNED_BYTE, noise(1024)));
        blit(source, destination, rects, gl.COLOR_BUFFER_BIT, filter);
        if (to === whole) gl.readPixels(0, 0, 16, 16, gl.RGBA_INTEGER, gl.UNSIGNED_INT, new Uint32Array(1024));
        else gl.readPixels(-1, 2, 18, 18, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(1296));
      }
    }
  }

  program('', 'color = vec4(uv, 1, 1)');
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.STENCIL_TEST);
  gl.stencilFunc(gl.LESS, 100, 255);
  const packed = [gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8];
  for (const mask of [gl.DEPTH_BUFFER_BIT, gl.STENCIL_BUFFER_BIT, gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT]) {
    // SwiftShader does not scale stencil as the specification says.
    for (const rects of mask === gl.DEPTH_BUFFER_BIT ? RECTS : RECTS.filter((_, i) => i !== 2 && i !== 4)) {
      const [source, destination] = [0, 1].map(() =>
        target(...packed, new Uint32Array(noise(1024).buffer), gl.DEPTH_STENCIL_ATTACHMENT),
      );
      blit(source, destination, rects, mask, gl.NEAREST);
      const color = texture();
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 16, 16);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
      quad();
      gl.readPixels(0, 0, 16, 16, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(1024));
    }
  }
}

export function mipChains(gl, { texture, noise, framebuffer, show }) {
  show();
  framebuffer();
  for (const [kind, format, ...size] of [
    [gl.TEXTURE_2D, gl.RGBA8, 13, 7],
    [gl.TEXTURE_2D, gl.SRGB8_ALPHA8, 16, 10],
    [gl.TEXTURE_2D_ARRAY, gl.RGBA8, 9, 8, 3],
    [gl.TEXTURE_3D, gl.RGBA8, 8, 2, 8],
    [gl.TEXTURE_3D, gl.RGBA8, 6, 9, 7],
    [gl.TEXTURE_3D, gl.RGBA8, 1, 1, 9],
  ]) {
    const map = texture(kind);
    const data = noise(size.reduce((a, b) => a * b, 4));
    gl[size[2] ? 'texImage3D' : 'texImage2D'](kind, 0, format, ...size, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
    gl.generateMipmap(kind);
    for (const level of [1, 2]) {
      for (let layer = 0; layer < (kind === gl.TEXTURE_3D ? size[2] >> level : (size[2] ?? 1)); layer++) {
        if (size[2]) gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, map, level, layer);
        else gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, kind, map, level);
        gl.readPixels(0, 0, 8, 8, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(256));
      }
    }
  }
}

/** Each is also read in the format that the browser prefers for it. */
export function flippedAndPremultiplied(gl, { texture, noise, framebuffer, show }) {
  show();
  gl.getExtension('EXT_color_buffer_float');
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  framebuffer();
  const arrayOf = (type, bytes) => {
    if (type === gl.FLOAT) return Float32Array.from(bytes, (byte) => byte / 64);
    if (type === gl.HALF_FLOAT) return Uint16Array.from(bytes, (byte) => 0x3000 + 16 * byte);
    const arrays = { [gl.UNSIGNED_BYTE]: Uint8Array, [gl.BYTE]: Int8Array, [gl.SHORT]: Int16Array };
    return new (arrays[type] ?? (type === gl.UNSIGNED_INT_2_10_10_10_REV ? Uint32Array : Uint16Array))(bytes.buffer);
  };
  for (const [internal, format, type] of [
    [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE],
    [gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE],
    [gl.RGBA4, gl.RGBA, gl.UNSIGNED_SHORT_4_4_4_4],
    [gl.RGB5_A1, gl.RGBA, gl.UNSIGNED_SHORT_5_5_5_1],
    [gl.RGB565, gl.RGB, gl.UNSIGNED_SHORT_5_6_5],
    [gl.RGB10_A2, gl.RGBA, gl.UNSIGNED_INT_2_10_10_10_REV],
    [gl.RG8, gl.RG, gl.UNSIGNED_BYTE],
    [gl.RGBA16F, gl.RGBA, gl.HALF_FLOAT],
    [gl.RGBA32F, gl.RGBA, gl.FLOAT],
    [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE],
    [gl.RGBA16UI, gl.RGBA_INTEGER, gl.UNSIGNED_SHORT],
  ]) {
    const map = texture();
    gl.texImage2D(gl.TEXTURE_2D, 0, internal, 8, 8, 0, format, type, arrayOf(type, noise(1024)));
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, map, 0);
    const preferred = ['FORMAT', 'TYPE'].map((name) => gl.getParameter(gl[`IMPLEMENTATION_COLOR_READ_${name}`]));
    gl.readPixels(0, 0, 8, 8, ...preferred, arrayOf(preferred[1], noise(1024)));
  }
}

export function canvasStorage(gl, { program, tile }) {
  gl.getExtension('EXT_color_buffer_float');
  program('', 'color = vec4(uv * 1.5, 0.2, 0.75)');
  return (frame) => {
    if (frame % 2) gl.drawingBufferStorage([gl.SRGB8_ALPHA8, gl.RGBA16F, gl.RGBA8][(frame >> 1) % 3], 64, 40 + frame);
    else gl.canvas.width = 64 + frame;
    tile();
  };
}
