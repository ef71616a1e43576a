/** Runs in the page: it is sent there as text, so it refers to nothing outside itself. */
export function pageKit(gl) {
  const es3 = gl instanceof WebGL2RenderingContext;
  const header = es3
    ? '#version 300 es\nprecision highp float; precision highp int;\n'
    : 'precision highp float;\n#define texture texture2D\n#define color gl_FragColor\n';
  const [input, output] = es3 ? ['in', 'out'] : ['attribute', 'varying'];

  function program(declarations, body, vertex = { declarations: '', body: '' }) {
    const made = gl.createProgram();
    const sources = {
      VERTEX_SHADER: `${input} vec2 position; ${output} vec2 uv; ${vertex.declarations}
        void main() { uv = position * 0.5 + 0.5; gl_Position = vec4(position, 0, 1); ${vertex.body} }`,
      FRAGMENT_SHADER: `${es3 ? 'in vec2 uv; layout(location = 0) out vec4 color;' : 'varying vec2 uv;'} ${declarations}
        void main() { ${body}; }`,
    };
    for (const [stage, source] of Object.entries(sources)) {
      const shader = gl.createShader(gl[stage]);
      gl.shaderSource(shader, (stage === 'VERTEX_SHADER' ? (vertex.header ?? header) : header) + source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(made, shader);
    }
    gl.bindAttribLocation(made, 0, 'position');
    gl.linkProgram(made);
    gl.useProgram(made);
    return made;
  }

  function buffer(target, data) {
    const made = gl.createBuffer();
    gl.bindBuffer(target, made);
    gl.bufferData(target, data, gl.STATIC_DRAW);
    return made;
  }

  function texture(target = gl.TEXTURE_2D, filter = gl.NEAREST) {
    const made = gl.createTexture();
    gl.bindTexture(target, made);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    for (const axis of ['S', 'T']) gl.texParameteri(target, gl[`TEXTURE_WRAP_${axis}`], gl.CLAMP_TO_EDGE);
    return made;
  }

  let seed = 1;
  const noise = (length) => Uint8Array.from({ length }, () => (seed = (seed * 48271) % 0x7fffffff) >> 8);

  let tiles = 0;
  /** Draws into the next 16×16 square of the canvas. */
  function tile(draw = quad) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport((tiles % 4) * 16, Math.floor(tiles++ / 4) * 16, 16, 16);
    draw();
  }

  const quad = () => gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  buffer(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 1, -1, -1, 1, 1, 1));
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  const textured = program('uniform sampler2D map;', 'color = texture(map, uv)');

  return {
    program,
    buffer,
    texture,
    noise,
    quad,
    tile,
    /** Shows the texture that is bound. */
    show: () => (gl.useProgram(textured), tile()),
    at: (name) => gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), name),
    framebuffer() {
      const made = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, made);
      gl.viewport(0, 0, 16, 16);
      return made;
    },
  };
}

/** A page that runs a scene in one frame or, if the scene returns a function, that function in each later frame. */
export function pageOf(scene, api, attributes) {
  return `<canvas width="64" height="64"></canvas><script>
    const gl = document.querySelector('canvas').getContext('${api}', ${JSON.stringify({ antialias: false, ...attributes })});
    requestAnimationFrame(() => {
      const step = (${scene})(gl, (${pageKit})(gl));
      let frame = 0;
      if (step) requestAnimationFrame(function tick() { step(++frame); requestAnimationFrame(tick); });
    });
  </script>`;
}
