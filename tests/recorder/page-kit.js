// Runs in the test page, and gives the tests' scripts a short way to draw.
window.kit = {
  context(api, attributes = {}, size = 16) {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    canvas.width = canvas.height = size;
    return canvas.getContext(api, { antialias: false, ...attributes });
  },

  link(gl, vertex, fragment, beforeLink, program = gl.createProgram()) {
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    beforeLink?.(program);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    for (const shader of gl.getAttachedShaders(program)) {
      gl.detachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.useProgram(program);
    return program;
  },

  /** Makes a program current whose fragment shader sees `uv`, from 0 to 1, and binds a triangle that covers it all. */
  shade(gl, fragment, existing) {
    const [version, input, output] = fragment.includes('gl_FragColor')
      ? ['', 'attribute', 'varying']
      : ['#version 300 es\n', 'in', 'out'];
    const program = kit.link(
      gl,
      `${version}${input} vec2 corner; ${output} vec2 uv; uniform float z;
        void main() { uv = corner * 0.5 + 0.5; gl_Position = vec4(corner, z, 1); }`,
      `${version}precision highp float; ${version ? 'in' : 'varying'} vec2 uv; ${fragment}`,
      (each) => gl.bindAttribLocation(each, 1, 'corner'),
      existing,
    );
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, 24, gl.STATIC_DRAW);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array([-1, -1, 3, -1, -1, 3]));
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(1);
    return program;
  },

  draw: (gl) => gl.drawArrays(gl.TRIANGLES, 0, 3),

  texture(gl, target = gl.TEXTURE_2D) {
    const texture = gl.createTexture();
    gl.bindTexture(target, texture);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return texture;
  },

  tick: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),

  /** Every parameter that the context answers to, with objects told apart by identity. */
  state(gl) {
    const names = (kit.names ??= new Map());
    const show = (value) => {
      if (!String(value).startsWith('[object WebGL')) return String(value);
      if (!names.has(value)) names.set(value, `object ${names.size}`);
      return names.get(value);
    };
    const state = {};
    const constants = Object.keys(Object.getPrototypeOf(gl)).filter((name) => /^[A-Z]/.test(name));
    for (const name of constants) state[name] = show(gl.getParameter(gl[name]));
    for (const name of constants.filter((each) => each.startsWith('TEXTURE_'))) {
      state[`texture ${name}`] = show(gl.getTexParameter(gl.TEXTURE_2D, gl[name]));
    }
    for (const name of constants.filter((each) => each.startsWith('VERTEX_ATTRIB'))) {
      for (const index of [0, 1]) state[`${name} ${index}`] = show(gl.getVertexAttrib(index, gl[name]));
    }
    while (gl.getError());
    return state;
  },
};
