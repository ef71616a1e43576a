import { expect, test } from 'vitest';
import { GL } from '../../src/container/gl-enums.ts';
import { callsOf, expectFaithfulReplay, usePage } from './in-page.ts';

const run = usePage();

/** A float texture, which the recorder can read only by drawing. */
const floatScene = (api) => `
  const gl = kit.context('${api}', { stencil: true });
  gl.getExtension('OES_texture_float');
  const program = kit.shade(gl, 'uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }');
  gl.activeTexture(gl.TEXTURE3);
  gl.uniform1i(gl.getUniformLocation(program, 't'), 3);
  kit.texture(gl);
  const internal = gl.RGBA32F ?? gl.RGBA;
  gl.texImage2D(gl.TEXTURE_2D, 0, internal, 1, 1, 0, gl.RGBA, gl.FLOAT, new Float32Array([1, 0.5, 0.25, 1]));
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);`;

test.each(['webgl', 'webgl2'])('recording leaves all state as it was: %s', async (api) => {
  const { before, after, file } = await run(`
    ${floatScene(api)}
    gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 3, gl.SHORT, true, 8, 2);
    if (gl.PIXEL_PACK_BUFFER) gl.bindBuffer(gl.PIXEL_PACK_BUFFER, gl.createBuffer());
    for (const capability of [gl.BLEND, gl.SCISSOR_TEST, gl.CULL_FACE, gl.STENCIL_TEST]) gl.enable(capability);
    gl.blendFunc(gl.CONSTANT_COLOR, gl.ZERO);
    gl.blendColor(0.5, 1, 1, 1);
    gl.stencilFunc(gl.NOTEQUAL, 3, 0x0f);
    gl.scissor(1, 2, 9, 8);
    gl.viewport(2, 1, 12, 13);
    gl.colorMask(true, true, false, true);
    gl.pixelStorei(gl.PACK_ALIGNMENT, 8);
    const before = kit.state(gl);
    const file = await record(() => kit.draw(gl));
    return { before, after: kit.state(gl), file };`);
  expect(before.SCISSOR_BOX).toBe('1,2,9,8');
  // An extension that had been enabled would also show here, as more parameters with answers.
  expect(after).toEqual(before);
  expect(callsOf(file, 'textureContent')).toHaveLength(1);
  await expectFaithfulReplay(file);
});

test.each(['webgl', 'webgl2'])('the app gets its own errors, and no others: %s', async (api) => {
  const { errors, file } = await run(`
    ${floatScene(api)}
    const drain = () => [0, 1, 2, 3].map(() => gl.getError()).filter(Boolean).sort();
    gl.enable(0x1234);
    const file = await record(() => {
      gl.lineWidth(-1);
      kit.draw(gl);
    });
    return { errors: [drain(), drain()], file };`);
  expect(errors).toEqual([[GL.INVALID_ENUM, GL.INVALID_VALUE], []]);
  expect(
    callsOf(file)
      .map(({ name, error }) => [name, error])
      .slice(0, 2),
  ).toEqual([
    ['lineWidth', GL.INVALID_VALUE],
    ['drawArrays', 0],
  ]);
});

test('a call that was accepted before is still found out when it is rejected later', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    const source = 'uniform float red; void main() { gl_FragColor = vec4(red, 0, 0, 1); }';
    const [first, second] = [kit.shade(gl, source), kit.shade(gl, source)];
    const red = gl.getUniformLocation(first, 'red');
    const buffer = gl.createBuffer();
    return { file: await record(() => {
      for (const program of [first, first, second]) {
        gl.useProgram(program);
        gl.uniform1f(red, 1);
        kit.draw(gl);
      }
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.deleteBuffer(buffer);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.drawElements(gl.TRIANGLES, 3, gl.UNSIGNED_SHORT, 0);
    }) };`);
  const rejected = callsOf(file).flatMap(({ name, error }, index) => (error ? [`${index} ${name}`] : []));
  expect(rejected).toEqual(['7 uniform1f', '11 bindBuffer', '12 drawElements']);
  await expectFaithfulReplay(file);
});

test("an occlusion query does not count the recorder's draws", async () => {
  const { passed, file } = await run(`
    ${floatScene('webgl2')}
    const query = gl.createQuery();
    const file = await record(() => {
      gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
      gl.drawArrays(gl.TRIANGLES, 0, 2);
      gl.endQuery(gl.ANY_SAMPLES_PASSED);
      kit.draw(gl);
    });
    while (!gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) await kit.tick();
    return { passed: gl.getQueryParameter(query, gl.QUERY_RESULT), file };`);
  expect(passed).toBe(0);
  await expectFaithfulReplay(file);
});

test('running transform feedback gets only what the app draws', async () => {
  const { written, error, file } = await run(`
    ${floatScene('webgl2')}
    const feedback = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, 'uniform sampler2D t; out float v;' +
        'void main() { v = texture(t, vec2(0)).y + float(gl_VertexID); }'],
      [gl.FRAGMENT_SHADER, 'void main() {}'],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, '#version 300 es\\n' + source);
      gl.compileShader(shader);
      gl.attachShader(feedback, shader);
    }
    gl.transformFeedbackVaryings(feedback, ['v'], gl.SEPARATE_ATTRIBS);
    gl.linkProgram(feedback);
    gl.useProgram(feedback);
    gl.uniform1i(gl.getUniformLocation(feedback, 't'), 3);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, new Float32Array([9, 9, 9, 9]), gl.STATIC_READ);
    gl.enable(gl.RASTERIZER_DISCARD);
    const file = await record(() => {
      gl.beginTransformFeedback(gl.POINTS);
      gl.drawArrays(gl.POINTS, 0, 3);
      gl.endTransformFeedback();
    });
    const written = new Float32Array(4);
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, written);
    return { written: [...written], error: gl.getError(), file };`);
  expect({ written, error }).toEqual({ written: [0.5, 1.5, 2.5, 9], error: 0 });
  expect(callsOf(file, 'textureContent')).toHaveLength(1);
  const contents = callsOf(file, 'bufferContent').map(({ args }) => [...new Float32Array(args[1].read().buffer)]);
  expect(contents).toContainEqual([9, 9, 9, 9]);
});

test('a parameter that is polled is still found out when it is rejected', async () => {
  const { file } = await run(`
    const gl = kit.context('webgl2');
    return { file: await record(() => {
      for (const name of [gl.BLEND, 0x1234, gl.BLEND]) gl.getParameter(name);
      for (const width of [4, -4, 8]) gl.viewport(0, 0, width, 4);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }) };`);
  expect(
    callsOf(file)
      .slice(0, 6)
      .map(({ error }) => error),
  ).toEqual([0, 0x500, 0, 0, 0x501, 0]);
});

test('methods keep their names and lengths, and still throw for bad arguments', async () => {
  const { before, after, thrown, file } = await run(
    `const gl = kit.context('webgl2');
    let thrown;
    const file = await record(() => {
      try { gl.bindTexture(gl.TEXTURE_2D, 7); } catch (error) { thrown = error.name; }
      gl.clear(gl.COLOR_BUFFER_BIT);
    });
    return { before, after: describe(), thrown, file };`,
    {
      before: `const describe = () => Object.entries(Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype))
        .map(([key, { value, enumerable }]) => [key, value?.name, value?.length, enumerable].join());
      const before = describe();`,
    },
  );
  expect(after).toEqual(before);
  expect(thrown).toBe('TypeError');
  expect(callsOf(file).map(({ name }) => name)).toEqual(['clear', 'present', 'endFrame']);
});
