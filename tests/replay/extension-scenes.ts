/* Each runs in the page with the kit, on a multisampled canvas. */

export const EXTENSION_SCENES = {
  'transform feedback, drawn from and read back': ({ gl, use, grid }) =>
    grid([gl.INTERLEAVED_ATTRIBS, gl.SEPARATE_ATTRIBS], (mode) => {
      const isSeparate = mode === gl.SEPARATE_ATTRIBS;
      const buffers = [0, 1, 2].map((slot) => {
        gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, slot, gl.createBuffer());
        gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 4096, gl.STATIC_COPY);
        return gl.getParameter(gl.TRANSFORM_FEEDBACK_BUFFER_BINDING);
      });
      use(
        `out vec3 paint; flat out int number;
         void main() { number = gl_VertexID * 7 + gl_InstanceID; paint = vec3(number % 5, number % 3, number % 4) / 4.0;
           gl_Position = vec4(vec2(number * number % 17, number % 13) / 8.0 - 0.9, 0, 1); }`,
        'out vec4 color; void main() { color = vec4(0.3); }',
        (program) => gl.transformFeedbackVaryings(program, ['gl_Position', 'paint', 'number'], mode),
      );
      gl.beginTransformFeedback(gl.TRIANGLES);
      gl.drawArrays(gl.TRIANGLES, 2, 7);
      gl.pauseTransformFeedback();
      gl.drawArrays(gl.TRIANGLES, 20, 3);
      gl.resumeTransformFeedback();
      gl.enable(gl.RASTERIZER_DISCARD);
      gl.drawArraysInstanced(gl.TRIANGLES, 30, 3, 3);
      gl.disable(gl.RASTERIZER_DISCARD);
      gl.endTransformFeedback();
      if (isSeparate) gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, new Int32Array(20));

      for (const slot of [0, 1, 2]) gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, slot, null);
      gl.bindVertexArray(gl.createVertexArray());
      [4, 3].forEach((size, location) => {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffers[isSeparate ? location : 0]);
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, size, gl.FLOAT, false, isSeparate ? 0 : 32, isSeparate ? 0 : 16 * location);
      });
      use(
        'layout(location = 0) in vec4 place; layout(location = 1) in vec3 paint; out vec3 tint; void main() { tint = paint; gl_Position = place; }',
        'in vec3 tint; out vec4 color; void main() { color = vec4(tint, 1); }',
      );
      gl.drawArrays(gl.TRIANGLES, 0, 15);
      gl.bindVertexArray(null);
    }),

  'two views at once': ({ gl, texture, use, fill, grid }) => {
    const multiview = gl.getExtension('OVR_multiview2');
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const layers = texture(gl.TEXTURE_2D_ARRAY, gl.RGBA8, 1, 64, 64, 4);
    multiview.framebufferTextureMultiviewOVR(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, layers, 0, 1, 2);
    gl.viewport(0, 0, 64, 64);
    gl.clearColor(0.2, 0.3, 0.6, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const enable = '#extension GL_OVR_multiview2 : require\n';
    use(
      `${enable} layout(num_views = 2) in; out vec2 uv;
       void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(uv * 1.25 - 1.0 + float(gl_ViewID_OVR) * 0.5, 0, 1); }`,
      `${enable} in vec2 uv; out vec4 color; void main() { color = vec4(uv, gl_ViewID_OVR, 1); }`,
    );
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    grid([0, 1, 2, 3], (layer) => fill(`texture(map, vec3(uv, ${layer}))`, 'uniform sampler2DArray map;'));
  },

  'clip control, depth clamp and a limit on polygon offset': ({ gl, scatter, fill, grid }) => {
    const [control, clamp, offset] = ['clip_control', 'depth_clamp', 'polygon_offset_clamp'].map((name) =>
      gl.getExtension(`EXT_${name}`),
    );
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    grid(['flipped', 'positive', 'clamped', 'limited'], (what) => {
      const origin = what === 'flipped' ? control.UPPER_LEFT_EXT : control.LOWER_LEFT_EXT;
      control.clipControlEXT(origin, what === 'positive' ? control.ZERO_TO_ONE_EXT : control.NEGATIVE_ONE_TO_ONE_EXT);
      gl[what === 'clamped' ? 'enable' : 'disable'](clamp.DEPTH_CLAMP_EXT);
      gl.depthRange(0.1, 0.9);
      if (what === 'flipped') return scatter(gl.TRIANGLES, 30);
      fill('vec4(uv, gl_FragCoord.z * 0.3, 1)', '', 'uv.x * 3.0 - 1.5');
      gl[what === 'limited' ? 'enable' : 'disable'](gl.POLYGON_OFFSET_FILL);
      offset.polygonOffsetClampEXT(60, 0, 0.1);
      fill('vec4(0, uv, 1)', '', 'uv.y * 1.7 - 0.8');
    });
  },

  'coverage from alpha, and a fixed share of samples': ({ gl, fill, grid }) =>
    grid([0, 1, 2, 3], (i) => {
      gl[i === 0 ? 'enable' : 'disable'](gl.SAMPLE_ALPHA_TO_COVERAGE);
      gl[i === 0 ? 'disable' : 'enable'](gl.SAMPLE_COVERAGE);
      gl.sampleCoverage(i === 3 ? 0.5 : 0.25, i === 2);
      // GPUs round a share of samples in their own ways, so only whole quarters are asked for.
      fill('vec4(uv, 1, floor(uv.x * 5.0) / 4.0)');
    }),

  'anisotropic filtering': ({ gl, texture, filter, fill, grid }) => {
    const { TEXTURE_MAX_ANISOTROPY_EXT } = gl.getExtension('EXT_texture_filter_anisotropic');
    texture(gl.TEXTURE_2D, gl.RGBA8, 7, 64, 64);
    const stripes = new Uint8Array(4 * 64 * 64).map(
      (_, i) => [(i >> 4) % 2, (i >> 12) % 2, ((i >> 2) % 64) / 64, 1][i % 4] * 255,
    );
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 64, 64, gl.RGBA, gl.UNSIGNED_BYTE, stripes);
    gl.generateMipmap(gl.TEXTURE_2D);
    filter(gl.TEXTURE_2D, gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR);
    grid([1, 2, 4, 16], (most) => {
      gl.texParameterf(gl.TEXTURE_2D, TEXTURE_MAX_ANISOTROPY_EXT, most);
      fill('texture(map, uv * vec2(2, 12))', 'uniform sampler2D map;');
    });
  },

  'polygons as lines': ({ gl, use, attribute, random }) => {
    const extension = gl.getExtension('WEBGL_polygon_mode');
    extension.polygonModeWEBGL(gl.FRONT_AND_BACK, extension.LINE_WEBGL);
    gl.enable(gl.CULL_FACE);
    use(
      'layout(location = 0) in vec3 place; out vec3 tint; void main() { tint = abs(place); gl_Position = vec4(place, 1); }',
      'in vec3 tint; out vec4 color; void main() { color = vec4(0.4 + 0.6 * tint, 1); }',
    );
    attribute(
      0,
      Float32Array.from({ length: 144 }, () => random() * 1.9 - 0.95),
      3,
    );
    gl.drawArrays(gl.TRIANGLES, 0, 48);
  },

  'clip and cull distances': ({ gl, use, attribute, random }) => {
    const extension = gl.getExtension('WEBGL_clip_cull_distance');
    gl.enable(extension.CLIP_DISTANCE0_WEBGL);
    gl.enable(extension.CLIP_DISTANCE2_WEBGL);
    const enable = '#extension GL_ANGLE_clip_cull_distance : require\n';
    use(
      `${enable} layout(location = 0) in vec3 place; out highp float gl_ClipDistance[3]; out vec3 tint;
       void main() { tint = abs(place); gl_Position = vec4(place, 1); gl_CullDistance[0] = place.z + 0.1;
         gl_ClipDistance[0] = place.x + 0.5; gl_ClipDistance[1] = place.y; gl_ClipDistance[2] = 0.6 - place.x - place.y; }`,
      `${enable} in highp float gl_ClipDistance[3]; in vec3 tint; out vec4 color;
       void main() { color = vec4(tint.xy, gl_ClipDistance[0], 1); }`,
    );
    attribute(
      0,
      Float32Array.from({ length: 144 }, () => random() * 1.9 - 0.95),
      3,
    );
    gl.drawArrays(gl.TRIANGLES, 0, 48);
  },

  'ways to interpolate, and shading each sample': ({ gl, use, grid }) => {
    const names = [
      'NV_shader_noperspective_interpolation',
      'OES_sample_variables',
      'OES_shader_multisample_interpolation',
    ];
    for (const name of [...names, 'EXT_conservative_depth']) gl.getExtension(name);
    const enable = [...names, 'EXT_conservative_depth'].map((name) => `#extension GL_${name} : require\n`).join('');
    const cases = [
      ['noperspective', 'vec4(uv, 0, 1)'],
      ['sample', 'vec4(step(0.5, fract(uv.x * 12.0)), uv, 1)'],
      [
        '',
        'vec4(gl_SamplePosition.x * gl_SamplePosition.x * 2.0, float(gl_SampleID == 2) * uv.x * 4.0, float(gl_NumSamples) * 0.2, 1)',
      ],
      ['', 'vec4(uv, float(gl_SampleMaskIn[0]) / 15.0, 1); gl_SampleMask[0] = int(uv.x * 3.0) * 3 + 1'],
      ['', 'vec4((interpolateAtOffset(uv, vec2(0.375, -0.25)) - uv) * 30.0 + 0.5, uv.x, 1)'],
      ['', 'vec4((interpolateAtSample(uv, 1) - uv) * 30.0 + 0.5, interpolateAtCentroid(uv).y, 1); gl_FragDepth = 0.9'],
    ];
    grid(cases, ([qualifier, color]) => {
      // Away from the pixel's centre SwiftShader keeps the centre's w, so those cases have no perspective.
      const w = qualifier === 'noperspective' ? '(1.0 + 2.0 * uv.x)' : '1.0';
      use(
        `${enable} ${qualifier} out vec2 uv;
         void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(uv * 2.0 - 1.0, 0, 1) * ${w}; }`,
        `${enable} ${qualifier} in vec2 uv; layout(depth_greater) out float gl_FragDepth; out vec4 color; void main() { color = ${color}; }`,
      );
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    });
  },
};
