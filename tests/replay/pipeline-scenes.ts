/* Each runs in the page with the kit, once without multisampling and once with. */

export const PIPELINE_SCENES = {
  'clipping and perspective': ({ gl, scatter, grid }) => {
    gl.enable(gl.DEPTH_TEST);
    grid(['', 'flat', 'centroid', ''], (qualifier, i) =>
      scatter(gl.TRIANGLES, 45, i === 3 ? 'color = vec4(gl_FragCoord.zw, gl_FrontFacing, 1);' : undefined, qualifier),
    );
  },

  'strips, fans and culling': ({ gl, scatter, grid }) => {
    gl.enable(gl.CULL_FACE);
    grid([gl.TRIANGLE_STRIP, gl.TRIANGLE_FAN, gl.TRIANGLE_STRIP, gl.TRIANGLE_FAN], (mode, i) => {
      gl.frontFace(i < 2 ? gl.CCW : gl.CW);
      gl.cullFace(i % 3 ? gl.BACK : gl.FRONT);
      scatter(mode, 14);
    });
  },

  points: ({ gl, use, attribute, random }) => {
    use(
      'layout(location = 0) in vec3 place; void main() { gl_PointSize = 12.0 + place.z * 12.0; gl_Position = vec4(place, 1); }',
      'out vec4 color; void main() { if (length(gl_PointCoord - 0.4) > 0.6) discard; color = vec4(gl_PointCoord, 0.5, 1); }',
    );
    attribute(
      0,
      Float32Array.from({ length: 180 }, () => random() * 1.8 - 0.9),
      3,
    );
    gl.drawArrays(gl.POINTS, 0, 60);
  },

  lines: ({ gl, use, attribute, random, grid }) => {
    use(
      'layout(location = 0) in vec3 place; out vec3 tint; void main() { tint = abs(place); gl_Position = vec4(place, 1); }',
      'in vec3 tint; out vec4 color; void main() { color = vec4(0.4 + 0.6 * tint, 1); }',
    );
    grid([gl.LINES, gl.LINE_STRIP, gl.LINE_LOOP, gl.LINES], (mode, i) => {
      const depth = i === 3 ? 3 : 1;
      attribute(
        0,
        Float32Array.from({ length: 72 }, (_, at) => (random() * 1.9 - 0.95) * (at % 3 === 2 ? depth : 1)),
        3,
      );
      gl.drawArrays(mode, 0, 24);
    });
  },

  'instances, vertex formats and restarts': ({ gl, use, attribute, noise, grid }) => {
    use(
      `layout(location = 0) in vec2 corner; layout(location = 1) in vec4 paint; layout(location = 2) in ivec2 cell;
       layout(location = 3) in vec4 same; out vec4 tint;
       void main() { tint = abs(paint) * same; gl_Position = vec4(corner * 0.3 + vec2(cell) / 180.0, 0, 1); }`,
      'in vec4 tint; out vec4 color; void main() { color = vec4(tint.rgb * (0.5 + 0.5 * tint.a), 1); }',
    );
    attribute(
      0,
      Int16Array.from([-1, -1, 1, -1, -1, 0, 1, 0, 0, 0.2, 1, 1, -1, 1], (x) => x * 32767),
      2,
      gl.SHORT,
      true,
    );
    attribute(2, noise(32), 2, gl.BYTE);
    gl.vertexAttribIPointer(2, 2, gl.BYTE, 0, 0);
    gl.vertexAttribDivisor(2, 1);
    gl.vertexAttrib4f(3, 1, 0.8, 0.9, 1);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint8Array.of(0, 1, 2, 3, 255, 4, 5, 6), gl.STATIC_DRAW);
    const types = [
      gl.BYTE,
      gl.UNSIGNED_SHORT,
      gl.SHORT,
      gl.HALF_FLOAT,
      gl.INT_2_10_10_10_REV,
      gl.UNSIGNED_INT_2_10_10_10_REV,
    ];
    grid(types, (type, i) => {
      const data = noise(256).map((byte, at) => (type === gl.HALF_FLOAT && at % 2 ? 0x34 + (byte & 7) : byte));
      attribute(1, data, 4, type, true);
      gl.vertexAttribDivisor(1, i % 3);
      gl.drawElementsInstanced(gl.TRIANGLE_STRIP, 8, gl.UNSIGNED_BYTE, 0, 9);
    });
  },

  depth: ({ gl, fill, grid }) => {
    gl.enable(gl.DEPTH_TEST);
    const tests = [gl.NEVER, gl.LESS, gl.EQUAL, gl.LEQUAL, gl.GREATER, gl.NOTEQUAL, gl.GEQUAL, gl.ALWAYS];
    grid([...tests, 'offset', 'range', 'written', 'masked'], (test) => {
      gl.depthFunc(gl.ALWAYS);
      gl.depthMask(test !== 'masked');
      fill('vec4(uv, 0, 1)', '', 'uv.x - 0.5');
      gl.depthFunc(typeof test === 'number' ? test : gl.LESS);
      gl[test === 'offset' ? 'enable' : 'disable'](gl.POLYGON_OFFSET_FILL);
      gl.polygonOffset(12, 100);
      gl.depthRange(test === 'range' ? 0.1 : 0, test === 'range' ? 0.7 : 1);
      fill(
        test === 'written' ? 'vec4(0, uv, 1); gl_FragDepth = fract(uv.y * 2.3)' : 'vec4(0, uv, 1)',
        '',
        'uv.y * 0.9 - 0.41',
      );
      gl.depthRange(0, 1);
    });
  },

  stencil: ({ gl, fill, scatter, grid }) => {
    gl.clearStencil(2);
    gl.clear(gl.STENCIL_BUFFER_BIT);
    gl.enable(gl.STENCIL_TEST);
    const actions = [gl.ZERO, gl.REPLACE, gl.INCR, gl.DECR, gl.INVERT, gl.INCR_WRAP, gl.DECR_WRAP, gl.KEEP];
    grid(actions, (action, i) => {
      gl.enable(gl.DEPTH_TEST);
      gl.stencilMask(i % 2 ? 0xff : 0xfd);
      gl.stencilFuncSeparate(gl.FRONT, gl.NOTEQUAL, 5, 7);
      gl.stencilFuncSeparate(gl.BACK, gl.GREATER, 5, 7);
      gl.stencilOpSeparate(gl.FRONT, gl.DECR, actions[(i + 3) % 8], action);
      gl.stencilOpSeparate(gl.BACK, action, gl.INCR, actions[(i + 5) % 8]);
      scatter(gl.TRIANGLES, 24, i < 4 ? undefined : 'if (tint.r < 0.4) discard; color = tint;');
      gl.disable(gl.DEPTH_TEST);
      gl.stencilOp(gl.KEEP, gl.KEEP, gl.KEEP);
      for (let value = 0; value < 8; value++) {
        gl.stencilFunc(gl.EQUAL, value, 7);
        fill(`vec4(${value & 1}, ${(value >> 1) & 1}, ${value >> 2}, 1) * (0.7 + 0.3 * uv.x)`);
      }
    });
  },

  blending: ({ gl, fill, scatter, grid }) => {
    fill('vec4(uv, 1.0 - uv.x, 0.3 + 0.6 * uv.y)');
    gl.enable(gl.BLEND);
    gl.blendColor(0.2, 0.5, 0.9, 0.6);
    const inputs = ['SRC_COLOR', 'DST_COLOR', 'SRC_ALPHA', 'DST_ALPHA', 'CONSTANT_COLOR', 'CONSTANT_ALPHA'];
    const factors = ['ZERO', 'ONE', 'SRC_ALPHA_SATURATE', ...inputs, ...inputs.map((name) => `ONE_MINUS_${name}`)];
    const equations = [gl.FUNC_ADD, gl.FUNC_SUBTRACT, gl.FUNC_REVERSE_SUBTRACT, gl.MIN, gl.MAX];
    grid([...factors, ...factors.slice(0, 5)], (factor, i) => {
      gl.blendEquationSeparate(equations[i < 15 ? 0 : i - 15], equations[i % 3]);
      gl.blendFuncSeparate(
        gl[factor],
        gl.ONE_MINUS_SRC_ALPHA,
        gl.ONE,
        gl[factor === 'SRC_ALPHA_SATURATE' ? 'ONE' : factor],
      );
      gl.colorMask(true, i !== 4, true, i !== 7);
      scatter(gl.TRIANGLES, 15);
    });
  },

  'scissored and masked clears': ({ gl, scatter, random }) => {
    gl.enable(gl.SCISSOR_TEST);
    gl.enable(gl.DEPTH_TEST);
    for (let i = 0; i < 12; i++) {
      gl.scissor(random() * 200 - 20, random() * 150 - 20, random() * 150, random() * 150);
      gl.colorMask(i !== 3, true, i !== 8, true);
      gl.clearColor(random(), random(), random(), 1);
      gl.clearDepth(random());
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      scatter(gl.TRIANGLES, 9);
    }
  },
};
