/* Each runs in the page with the kit. */

export const TEXTURE_SCENES = {
  'several float targets at once': ({ gl, offscreen, fill, grid }) => {
    const formats = [gl.RGBA32F, gl.RGBA16F, gl.R11F_G11F_B10F, gl.R32F, gl.RG16F, gl.RGB10_A2];
    const textures = offscreen(formats, 33, () => {
      const outputs = [1, 2, 3, 4, 5].map((i) => `layout(location = ${i}) out vec4 c${i};`).join('');
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE, gl.ONE);
      for (const turn of ['xyxy', 'yyxx']) {
        fill(
          `uv.${turn} * 9.0; c1 = color.yxzw; c2 = color * 2.0; c3 = color; c4 = -color; c5 = color / 20.0`,
          outputs,
        );
      }
      gl.disable(gl.BLEND);
      gl.readPixels(0, 0, 33, 33, gl.RGBA, gl.FLOAT, new Float32Array(33 * 33 * 4));
    });
    grid(textures, (texture, i) => {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      fill(`vec4(abs(texture(map, uv).rgb) / ${i === 5 ? 1 : 18}.0, 1)`, 'uniform sampler2D map;');
    });
  },

  'integer targets': ({ gl, offscreen, use, fill, filter }) => {
    offscreen([gl.RGBA16UI], 16, () => {
      gl.clearBufferuiv(gl.COLOR, 0, [7, 60000, 9, 1]);
      use(
        'void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.3 - 1.0, 0, 1); }',
        'out uvec3 color; void main() { color = uvec3(gl_FragCoord.xyx) * uvec3(4000, 3000, 17); }',
      );
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.readPixels(0, 0, 16, 16, gl.RGBA_INTEGER, gl.UNSIGNED_INT, new Uint32Array(1024));
    });
    filter(gl.TEXTURE_2D, gl.NEAREST, gl.NEAREST);
    fill('vec4(vec3(texture(map, uv).rgb) / vec3(65535, 65535, 255), 1)', 'uniform usampler2D map;');
  },

  'sRGB, drawn, blended and filtered': ({ gl, offscreen, scatter, fill, grid, texture, noise }) => {
    grid([0, 1], (uploaded) => {
      if (uploaded) {
        texture(gl.TEXTURE_2D, gl.SRGB8_ALPHA8, 1, 7, 5);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 7, 5, gl.RGBA, gl.UNSIGNED_BYTE, noise(140));
      } else {
        offscreen([gl.SRGB8_ALPHA8], 64, () => {
          gl.clearColor(0.2, 0.01, 0.5, 1);
          gl.clear(gl.COLOR_BUFFER_BIT);
          gl.enable(gl.BLEND);
          gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
          scatter(gl.TRIANGLES, 18);
          gl.disable(gl.BLEND);
          gl.readPixels(0, 0, 64, 64, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(64 * 64 * 4));
        });
      }
      fill('texture(map, uv)', 'uniform sampler2D map;');
    });
  },

  'resolves and blits': ({ gl, scatter, offscreen }) => {
    const multisampled = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, multisampled);
    gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.RGBA16F, 61, 61);
    gl.framebufferRenderbuffer(
      gl.FRAMEBUFFER,
      gl.COLOR_ATTACHMENT0,
      gl.RENDERBUFFER,
      gl.getParameter(gl.RENDERBUFFER_BINDING),
    );
    gl.viewport(0, 0, 61, 61);
    scatter(gl.TRIANGLES, 18);
    let resolved;
    offscreen([gl.RGBA16F], 61, () => {
      resolved = gl.getParameter(gl.FRAMEBUFFER_BINDING);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, multisampled);
      gl.blitFramebuffer(0, 0, 61, 61, 0, 0, 61, 61, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    });
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, resolved);
    gl.blitFramebuffer(0, 0, 61, 61, 3, 5, 64, 66, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.blitFramebuffer(0, 0, 61, 61, 250, 0, 67, 122, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.blitFramebuffer(0, 61, 61, 0, 0, 123, 200, 192, gl.COLOR_BUFFER_BIT, gl.LINEAR);
  },

  'wrapping, filtering and offsets': ({ gl, texture, noise, filter, fill, grid }) => {
    texture(gl.TEXTURE_2D, gl.RGBA8, 1, 5, 3);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 5, 3, gl.RGBA, gl.UNSIGNED_BYTE, noise(60));
    const reads = [
      'texture(map, at)',
      'texture(map, at)',
      'textureOffset(map, at, ivec2(2, -1))',
      'textureProj(map, vec3(at, 1.1 + uv.x))',
    ];
    const cases = [gl.REPEAT, gl.MIRRORED_REPEAT, gl.CLAMP_TO_EDGE].flatMap((wrap) =>
      reads.map((read) => [wrap, read]),
    );
    grid(cases, ([wrap, read], i) => {
      for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, wrap);
      filter(gl.TEXTURE_2D, gl.LINEAR, i % 4 ? gl.LINEAR : gl.NEAREST);
      fill(read, 'uniform sampler2D map;\n#define at (uv * 3.1 - 1.03)\n');
    });
  },

  'mip selection': ({ gl, texture, filter, fill, grid }) => {
    texture(gl.TEXTURE_2D, gl.RGBA8, 8, 128, 128);
    for (let level = 0, size = 128; level < 8; level++, size /= 2) {
      const pixels = Uint8Array.from(
        { length: size * size * 4 },
        (_, i) => [32 * level, 240 - 30 * level, (i * 63) / (size * size), 255][i % 4],
      );
      gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    }
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, axis, gl.MIRRORED_REPEAT);
    const reads = [
      'texture(map, uv * exp2(uv.x * 2.0))',
      'texture(map, uv, 2.5)',
      'textureLod(map, uv, floor(uv.x * 8.0) * 0.9 + 0.2)',
      'textureGrad(map, uv, vec2(0.04, 0), vec2(0, 0.1))',
      'texelFetch(map, ivec2(uv * 16.0), 2)',
      'vec4(vec2(textureSize(map, 1)) / 100.0, uv)',
    ];
    grid([...reads, reads[1], reads[2], reads[2]], (read, i) => {
      filter(gl.TEXTURE_2D, i === 7 ? gl.NEAREST_MIPMAP_NEAREST : gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, i === 6 ? 2 : 0);
      gl.texParameterf(gl.TEXTURE_2D, gl.TEXTURE_MIN_LOD, i === 8 ? 1.5 : -1000);
      gl.texParameterf(gl.TEXTURE_2D, gl.TEXTURE_MAX_LOD, i === 8 ? 4.5 : 1000);
      fill(read, 'uniform sampler2D map;');
    });
  },

  'cube maps, across their seams': ({ gl, texture, noise, filter, fill, grid }) => {
    texture(gl.TEXTURE_CUBE_MAP, gl.RGBA8, 4, 8, 8);
    for (let face = 0; face < 6; face++) {
      gl.texSubImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 0, 0, 8, 8, gl.RGBA, gl.UNSIGNED_BYTE, noise(256));
    }
    gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
    const around =
      'uniform samplerCube map; vec3 to() { vec2 a = uv * vec2(6.3, 3.1); return vec3(sin(a.y) * cos(a.x), cos(a.y), sin(a.y) * sin(a.x)); }';
    grid(
      ['texture(map, to())', 'textureLod(map, to(), 0.0)', 'textureLod(map, to(), 1.4)', 'texture(map, to(), 9.0)'],
      (read, i) => {
        filter(gl.TEXTURE_CUBE_MAP, i ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST, i ? gl.LINEAR : gl.NEAREST);
        fill(read, around);
      },
    );
  },

  'array layers half way between two': ({ gl, texture, noise, fill, grid }) => {
    texture(gl.TEXTURE_2D_ARRAY, gl.RGBA8, 1, 4, 4, 4);
    gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, 0, 4, 4, 4, gl.RGBA, gl.UNSIGNED_BYTE, noise(256));
    grid([-0.5, 0.5, 1.5, 2.5], (layer) => fill(`texture(map, vec3(uv, ${layer}))`, 'uniform sampler2DArray map;'));
  },

  'array and 3D textures': ({ gl, texture, noise, filter, fill, grid }) => {
    const reads = [
      'texture(map, at)',
      'texture(map, at)',
      'textureLod(map, at, 0.7)',
      'texelFetch(map, ivec3(uv * 7.9, uv.x * 3.9), 0)',
    ];
    for (const target of [gl.TEXTURE_2D_ARRAY, gl.TEXTURE_3D]) {
      texture(target, gl.RGBA8, 3, 8, 8, 4);
      gl.texSubImage3D(target, 0, 0, 0, 0, 8, 8, 4, gl.RGBA, gl.UNSIGNED_BYTE, noise(1024));
      gl.generateMipmap(target);
    }
    grid([...reads, ...reads], (read, i) => {
      const [target, type, reach] = i < 4 ? [gl.TEXTURE_2D_ARRAY, '2DArray', 5.03] : [gl.TEXTURE_3D, '3D', 1.21];
      filter(target, i % 4 ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST, i % 4 ? gl.LINEAR : gl.NEAREST);
      fill(read, `uniform sampler${type} map;\n#define at vec3(uv, (uv.x * 0.7 + uv.y * 0.3 - 0.1) * ${reach})\n`);
    });
  },

  'depth and shadow textures': ({ gl, offscreen, scatter, filter, fill, grid }) => {
    const formats = [gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT32F];
    grid([...formats, ...formats, ...formats], (format, i) => {
      offscreen([format], 24, () => {
        gl.enable(gl.DEPTH_TEST);
        gl.clear(gl.DEPTH_BUFFER_BIT);
        scatter(gl.TRIANGLES, 12);
        gl.disable(gl.DEPTH_TEST);
      });
      filter(gl.TEXTURE_2D, i < 6 ? gl.NEAREST : gl.LINEAR, i < 6 ? gl.NEAREST : gl.LINEAR);
      if (i < 3) return fill('texture(map, uv)', 'uniform sampler2D map;');
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_FUNC, i % 2 ? gl.LESS : gl.GEQUAL);
      fill('vec4(uv, texture(map, vec3(uv, 0.4 + 0.5 * uv.x)), 1)', 'uniform sampler2DShadow map;');
    });
  },
};
