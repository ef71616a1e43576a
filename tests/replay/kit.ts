/** Runs in the page, so it uses nothing from outside itself. Gives a scene its context and a few shorthands. */
export function makeKit(antialias) {
  const canvas = Object.assign(document.body.appendChild(document.createElement('canvas')), {
    width: 256,
    height: 192,
  });
  const gl = canvas.getContext('webgl2', { antialias, stencil: true });
  for (const name of ['EXT_color_buffer_float', 'OES_texture_float_linear', 'EXT_float_blend']) gl.getExtension(name);
  const precisions = [
    'float',
    'int',
    'sampler3D',
    'sampler2DArray',
    'sampler2DShadow',
    'samplerCubeShadow',
    'usampler2D',
  ];
  const header = `${precisions.map((type) => `precision highp ${type};`).join('')}\n`;
  let seed = 1;

  const kit = {
    gl,
    random: () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32,
    noise: (length) => Uint8Array.from({ length }, () => 256 * kit.random()),
    /** `#extension` lines stay first. */
    use(vertex, fragment, beforeLinking = () => {}) {
      const program = gl.createProgram();
      for (const [type, source] of [
        [gl.VERTEX_SHADER, vertex],
        [gl.FRAGMENT_SHADER, fragment],
      ]) {
        const shader = gl.createShader(type);
        const extensions = /#extension .*\n/g;
        gl.shaderSource(
          shader,
          ['#version 300 es\n', ...(source.match(extensions) ?? []), header, source.replaceAll(extensions, '')].join(
            '',
          ),
        );
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
        gl.attachShader(program, shader);
      }
      beforeLinking(program);
      gl.linkProgram(program);
      gl.useProgram(program);
      return program;
    },
    attribute(location, data, size, type = gl.FLOAT, normalized = false) {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, type, normalized, 0, 0);
    },
    /** Fills the viewport. The expression sees `uv`, from 0 to 1, and the vertex shader gives depth `z`. */
    fill(color, declarations = '', z = '0.0') {
      kit.use(
        `out vec2 uv; void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(uv * 2.0 - 1.0, ${z}, 1); }`,
        `in vec2 uv; layout(location = 0) out vec4 color; ${declarations} void main() { color = ${color}; }`,
      );
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    },
    /** Random primitives with random colours, some of them behind the eye. */
    scatter(mode, vertices, body = 'color = tint;', qualifier = '') {
      kit.use(
        `layout(location = 0) in vec3 place; layout(location = 1) in vec4 paint; ${qualifier} out vec4 tint;
         void main() { tint = paint; gl_PointSize = 1.0 + paint.a * 20.0;
           gl_Position = vec4(place.xy, place.z * 0.9 - 0.2, place.z + 0.4); }`,
        `${qualifier} in vec4 tint; out vec4 color; void main() { ${body} }`,
      );
      kit.attribute(
        0,
        Float32Array.from({ length: 3 * vertices }, (_, i) => kit.random() * 2 - (i % 3 === 2 ? 0.5 : 1)),
        3,
      );
      kit.attribute(1, kit.noise(4 * vertices), 4, gl.UNSIGNED_BYTE, true);
      gl.drawArrays(mode, 0, vertices);
    },
    /** Gives each item a viewport of its own. */
    grid(items, draw) {
      const across = Math.ceil(Math.sqrt(items.length));
      const [width, height] = [Math.floor(256 / across), Math.floor(192 / Math.ceil(items.length / across))];
      items.forEach((item, i) => {
        gl.viewport((i % across) * width, Math.floor(i / across) * height, width, height);
        draw(item, i);
      });
    },
    texture(target, format, levels, ...size) {
      const texture = gl.createTexture();
      gl.bindTexture(target, texture);
      gl[size.length === 3 ? 'texStorage3D' : 'texStorage2D'](target, levels, format, ...size);
      return texture;
    },
    filter(target, min, mag) {
      gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, min);
      gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, mag);
    },
    /** Draws into new textures of these formats, then goes back to the canvas with the first one bound. */
    offscreen(formats, size, draw) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      const isDepth = (format) => [gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT32F].includes(format);
      const points = formats.map((format, i) => (isDepth(format) ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0 + i));
      const textures = formats.map((format, i) => {
        const texture = kit.texture(gl.TEXTURE_2D, format, 1, size, size);
        gl.framebufferTexture2D(gl.FRAMEBUFFER, points[i], gl.TEXTURE_2D, texture, 0);
        return texture;
      });
      gl.drawBuffers(points.filter((point) => point !== gl.DEPTH_ATTACHMENT));
      const viewport = gl.getParameter(gl.VIEWPORT);
      gl.viewport(0, 0, size, size);
      draw();
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport(...viewport);
      gl.bindTexture(gl.TEXTURE_2D, textures[0]);
      return textures;
    },
  };
  return kit;
}
