/* Runs in the browser. Draws each case of each suite into its own 8×8 tile, and reads a suite's tiles back at once. */

const TILE = 8;
const TEXTURE_SIZE = 16;

let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const filled = (Type, length, make) => Type.from({ length }, make);

function link(gl, { name, vertex, fragment }) {
  const program = gl.createProgram();
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${name}: ${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, 'corner');
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${name}: ${gl.getProgramInfoLog(program)}`);
  return program;
}

function texelFormat(gl, typeName) {
  const bytes = (Type) => (texels) => filled(Type, 4 * texels, () => random(256));
  const depths = (texels) => filled(Float32Array, texels, () => random(16) / 16);
  if (typeName.endsWith('SHADOW')) return [gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT, depths];
  if (typeName.startsWith('INT')) return [gl.RGBA8I, gl.RGBA_INTEGER, gl.BYTE, bytes(Int8Array)];
  if (typeName.startsWith('UNSIGNED')) return [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE, bytes(Uint8Array)];
  return [gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bytes(Uint8Array)];
}

/** Random texels with no filtering, so that a wrong coordinate or level shows and a rounded weight does not. */
function bindTexture(gl, typeName) {
  const kind = /3D|2D_ARRAY|CUBE|2D/.exec(typeName)[0];
  const target = gl[`TEXTURE_${kind === 'CUBE' ? 'CUBE_MAP' : kind}`];
  const [internal, format, type, data] = texelFormat(gl, typeName);
  gl.bindTexture(target, gl.createTexture());
  for (let level = 0, size = TEXTURE_SIZE; size >= 1; level++, size /= 2) {
    const depth = { '3D': size, '2D_ARRAY': 3 }[kind];
    const faces = kind === 'CUBE' ? filled(Array, 6, (_, i) => gl.TEXTURE_CUBE_MAP_POSITIVE_X + i) : [target];
    for (const face of faces) {
      if (depth) gl.texImage3D(face, level, internal, size, size, depth, 0, format, type, data(size * size * depth));
      else gl.texImage2D(face, level, internal, size, size, 0, format, type, data(size * size));
    }
  }
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  if (typeName.endsWith('SHADOW')) gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
}

const quarters = (length) => filled(Float32Array, length, () => (random(33) - 16) / 4);

function setUniforms(gl, program) {
  let unit = 0;
  for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
    const { name, type, size } = gl.getActiveUniform(program, i);
    const location = gl.getUniformLocation(program, name);
    const typeName = Object.keys(WebGL2RenderingContext).find((key) => WebGL2RenderingContext[key] === type);
    const count = Number(/\d/.exec(typeName)?.[0] ?? 1);
    const integers = (limit) => filled(Array, count * size, () => random(limit));
    if (!location) continue;
    if (typeName.includes('SAMPLER')) {
      const units = filled(Array, size, () => unit++);
      for (const next of units) {
        gl.activeTexture(gl.TEXTURE0 + next);
        bindTexture(gl, typeName);
      }
      gl.uniform1iv(location, units);
    } else if (typeName.includes('MAT')) gl[`uniformMatrix${count}fv`](location, false, quarters(count * count * size));
    else if (typeName.startsWith('FLOAT')) gl[`uniform${count}fv`](location, quarters(count * size));
    else gl[`uniform${count}iv`](location, integers(typeName.startsWith('BOOL') ? 2 : 9));
  }
}

function bindBlocks(gl, program) {
  for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS); i++) {
    const bytes = gl.getActiveUniformBlockParameter(program, i, gl.UNIFORM_BLOCK_DATA_SIZE);
    gl.uniformBlockBinding(program, i, i);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, i, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, quarters(bytes / 4), gl.STATIC_DRAW);
  }
}

function createContext(version) {
  const gl = document.createElement('canvas').getContext(version === 300 ? 'webgl2' : 'webgl');
  for (const name of gl.getSupportedExtensions()) if (/float|derivatives|_lod/.test(name)) gl.getExtension(name);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 3, -1, -1, 3), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.depthRange(0.25, 0.875);
  return gl;
}

function drawSuite(gl, suite) {
  const height = TILE * suite.cases.length;
  const [internal, format, type, Pixels] = suite.integer
    ? [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT, Uint32Array]
    : [gl.RGBA32F ?? gl.RGBA, gl.RGBA, gl.FLOAT, Float32Array];
  const target = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, target);
  gl.texImage2D(gl.TEXTURE_2D, 0, internal, TILE, height, 0, format, type, null);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  gl.bindTexture(gl.TEXTURE_2D, null);

  const program = link(gl, suite);
  gl.useProgram(program);
  setUniforms(gl, program);
  if (suite.version === 300) bindBlocks(gl, program);
  suite.cases.forEach((_, index) => {
    gl.uniform1i(gl.getUniformLocation(program, 'which'), index);
    gl.viewport(0, TILE * index, TILE, TILE);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  });
  gl.readPixels(0, 0, TILE, height, format, type, new Pixels(4 * TILE * height));
  if (gl.getError()) throw new Error(`${suite.name}: a WebGL call failed`);
}

try {
  const contexts = { 100: createContext(100), 300: createContext(300) };
  for (const suite of window.suites) drawSuite(contexts[suite.version], suite);
} catch (error) {
  window.failure = error.message;
}
window.finished = true;
