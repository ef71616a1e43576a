import { describe, expect, it } from 'vitest';
import { GL } from '../../src/container/gl-enums.ts';
import { listCommands } from '../../src/frame/commands.ts';
import { TEXTURED, captureOf, commandTexts, contextsOf, drawsOf, floatsOf } from './script.ts';

describe('pipeline state', () => {
  it('resolves switches and values, and remembers the values of what is off', () => {
    const [off, on] = drawsOf((gl) => {
      gl.program();
      gl.cullFace(gl.FRONT);
      gl.scissor(1, 2, 3, 4);
      gl.polygonOffset(2, 3);
      gl.draw();
      for (const capability of [gl.CULL_FACE, gl.SCISSOR_TEST, gl.POLYGON_OFFSET_FILL]) gl.enable(capability);
      gl.stencilFuncSeparate(gl.BACK, gl.GEQUAL, 300, 0x10f);
      gl.blendFunciOES(1, gl.SRC_ALPHA, gl.ONE);
      gl.draw();
    });
    expect(off.state).toMatchObject({ scissor: undefined, raster: { cull: 'none', polygonOffset: undefined } });
    expect(off.state.viewport).toEqual({
      x: 0,
      y: 0,
      width: 16,
      height: 16,
      near: 0,
      far: 1,
      flipY: false,
      nearClip: -1,
    });
    expect(on.state).toMatchObject({
      scissor: { x: 1, y: 2, width: 3, height: 4 },
      raster: { cull: 'front', polygonOffset: { factor: 2, units: 3 } },
      stencil: { front: { compare: 'always' }, back: { compare: 'greaterEqual', reference: 255, readMask: 15 } },
    });
    expect(on.state.blend.outputs.slice(0, 3).map(({ color }) => color.source)).toEqual(['one', 'srcAlpha', 'one']);
  });

  it('shares whatever did not change between draws', () => {
    const [first, same, other] = drawsOf((gl) => {
      const texture = gl.texture(1, 1);
      gl.program({ fragment: TEXTURED });
      gl.positions([0, 0, 0]);
      gl.draw();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.depthFunc(gl.LESS);
      gl.draw();
      gl.depthFunc(gl.EQUAL);
      gl.draw();
    });
    expect(same.state).toBe(first.state);
    expect(Object.keys(other.state).filter((part) => other.state[part] !== first.state[part])).toEqual(['depth']);
  });
});

describe('commands', () => {
  it('are the calls since the context before, with their size and redundancy', () => {
    const [draw] = drawsOf((gl) => {
      const color = gl.setUp(() => gl.getUniformLocation(gl.program(), 'color'));
      gl.enable(gl.BLEND);
      gl.enable(gl.BLEND);
      gl.uniform4fv(color, [1, 0, 0, 1]);
      gl.uniform4f(color, 1, 0, 0, 1);
      gl.rejected(() => gl.depthFunc(gl.RGBA));
      gl.draw();
    });
    expect(listCommands(draw.commands).map(Object.values)).toEqual([
      ['state', 'enable(BLEND)', 8, false],
      ['state', 'enable(BLEND)', 8, true],
      ['uniform', 'uniform4fv(color, [1, 0, 0, 1])', 24, false],
      ['uniform', 'uniform4f(color, 1, 0, 0, 1)', 24, true],
      ['state', 'depthFunc(RGBA) ✗ INVALID_OPERATION', 8, false],
      ['draw', 'drawArrays(TRIANGLES, 0, 3)', 16, false],
    ]);
  });

  it('that follow the last operation of a frame stay in that frame', () => {
    const { frames } = captureOf((gl) => {
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.flush();
      gl.endFrame();
    });
    expect(frames.map(({ draws }) => draws.map(commandTexts))).toEqual([
      [['clear(COLOR_BUFFER_BIT)'], ['flush()']],
      [[]],
    ]);
  });
});

describe('uniforms', () => {
  const fragment = `#version 300 es
    precision highp float;
    struct Light { vec2 at; };
    uniform float weights[3]; uniform bvec2 flags; uniform mat2x3 frame; uniform Light lights[2];
    uniform sampler2D maps[2];
    layout(std140) uniform Near { vec4 near; }; layout(std140) uniform Far { vec4 far; };
    out vec4 color;
    void main() {
      color = near + far + texture(maps[0], lights[1].at) + texture(maps[1], vec2(flags)) * weights[2] * frame[0].x;
    }`;
  const vertex = '#version 300 es\nvoid main() { gl_Position = vec4(0); }';
  const uniform = ({ state }, name) => state.uniforms[state.program.linked.uniforms.findIndex((u) => u.name === name)];

  it('take elements, booleans, transposed matrices and struct members', () => {
    const [before, draw] = drawsOf((gl) => {
      const program = gl.program({ vertex, fragment });
      const at = (name) => gl.getUniformLocation(program, name);
      gl.draw();
      gl.uniform1fv(at('weights[1]'), [5, 6, 7]);
      gl.uniform2f(at('flags'), -0, 0.25);
      gl.uniformMatrix2x3fv(at('frame'), true, [1, 4, 2, 5, 3, 6]);
      gl.uniform2f(at('lights[1].at'), 8, 9);
      gl.uniform1i(at('maps[1]'), 3);
      gl.draw();
    });
    expect(floatsOf(uniform(before, 'weights'))).toEqual([0, 0, 0]);
    expect(floatsOf(uniform(draw, 'weights'))).toEqual([0, 5, 6]);
    expect([...uniform(draw, 'flags')]).toEqual([0, 1]);
    expect(floatsOf(uniform(draw, 'frame'))).toEqual([1, 2, 3, 4, 5, 6]);
    expect(floatsOf(uniform(draw, 'lights[1].at'))).toEqual([8, 9]);
    expect(draw.state.textures.map(({ unit }) => unit)).toEqual([0, 3]);
  });

  it("may be sized by the device's limits", () => {
    const sized = `#version 300 es
      precision highp float; uniform float list[gl_MaxDrawBuffers * 100 + gl_MaxVertexOutputVectors]; out vec4 color;
      void main() { color = vec4(list[0]); }`;
    const [draw] = drawsOf((gl) => (gl.program({ vertex, fragment: sized }), gl.draw()));
    expect(uniform(draw, 'list')).toHaveLength(317);
  });

  it("in blocks follow the browser's indices, the bindings and the ranges", () => {
    const [{ state }] = drawsOf((gl) => {
      const program = gl.program({ vertex, fragment, blocks: ['Far', 'Near'] });
      const buffer = gl.createBuffer();
      gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffer);
      gl.bindBufferRange(gl.UNIFORM_BUFFER, 5, buffer, 256, 16);
      gl.bufferData(gl.UNIFORM_BUFFER, 512, gl.STATIC_DRAW);
      gl.uniformBlockBinding(program, 0, 5);
      gl.draw();
    });
    const ranges = state.program.linked.blocks.map(({ name }, i) => [name, state.blocks[i]]);
    expect(Object.fromEntries(ranges)).toMatchObject({
      Near: { offset: 0, byteLength: 512 },
      Far: { offset: 256, byteLength: 16 },
    });
  });
});

describe('vertices', () => {
  it('belong to the vertex array, and follow a buffer that is resized', () => {
    const [small, none, large] = drawsOf((gl) => {
      gl.program();
      const vertexArray = gl.createVertexArray();
      gl.bindVertexArray(vertexArray);
      gl.positions([0, 0, 0]);
      gl.vertexAttribPointer(0, 2, gl.SHORT, true, 0, 4);
      gl.draw();
      gl.bindVertexArray(null);
      gl.vertexAttrib2f(0, 3, 4);
      gl.draw();
      gl.bufferData(gl.ARRAY_BUFFER, 100, gl.STATIC_DRAW);
      gl.bindVertexArray(vertexArray);
      gl.draw();
    }).map(({ state }) => state.attributes[0]);
    const format = { kind: 'snorm', bits: 16, components: 2 };
    expect(small).toMatchObject({ format, stride: 4, buffer: { offset: 4, byteLength: 8 } });
    expect(none).toMatchObject({ kind: 'constant', value: [3, 4, 0, 1] });
    expect(large.buffer.byteLength).toBe(96);
  });

  it('give each draw of a multi-draw a context', () => {
    const draws = drawsOf((gl) => {
      gl.program();
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, 64, gl.STATIC_DRAW);
      gl.multiDrawElementsInstancedWEBGL(gl.LINES, [2, 4], gl.UNSIGNED_SHORT, [0, 8], [1, 5], 2);
    });
    expect(draws.map(({ operation }) => operation)).toMatchObject([
      { topology: 'lines', count: 2, instances: 1, drawId: 0, indices: { buffer: { offset: 0 }, restart: true } },
      { topology: 'lines', count: 4, instances: 5, drawId: 1, indices: { buffer: { offset: 8 }, bytesPerIndex: 2 } },
    ]);
  });
});

describe('the canvas', () => {
  it('has the format and samples of its context, and new storage once it is blanked', () => {
    const script = (gl) => {
      gl.present(null);
      gl.endFrame();
      gl.present(null);
      gl.endFrame();
      gl.resetCanvas();
    };
    const presents = contextsOf(captureOf(script, { alpha: false, stencil: true, samples: 4 }), 'present');
    const [first, kept, blanked] = presents.map(({ operation }) => operation.image);
    expect(first).toMatchObject({ format: 'rgb8', samples: 4, width: 16 });
    expect(presents[0].state.targets.stencil.image.format).toBe('depth24_stencil8');
    expect(kept).toBe(first);
    expect(blanked.storage).not.toBe(first.storage);
  });

  it('is cleared through the write masks', () => {
    const capture = captureOf((gl) => {
      gl.colorMask(true, false, true, false);
      gl.depthMask(false);
      gl.clearColor(1, 0.5, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    });
    expect(contextsOf(capture, 'clear')[0].operation).toMatchObject({
      colors: [{ value: [1, 0.5, 0, 1], mask: [true, false, true, false] }],
      depth: undefined,
      stencil: undefined,
    });
  });
});

it('believes what was measured of the GPU over what it reports', () => {
  const measured = { subpixelBits: 5, derivatives: 'fine' };
  expect(captureOf(() => {}, { measured }).devices[0]).toMatchObject(measured);
  expect(captureOf(() => {}).devices[0].subpixelBits).toBe(8);
});

it('names resources by label, then by source, then by first use', () => {
  const { resources } = captureOf((gl) => {
    gl.program({ fragment: `#define SHADER_NAME Bark\n${TEXTURED}` });
    gl.positions([0, 0, 0]);
    gl.textureSource(gl.texture(1, 1), 'https://example.com/art/oak.png?v=2');
    gl.draw();
    const labelled = gl.texture(1, 1);
    gl.draw();
    gl.label(labelled, 'Moss');
    gl.texture(1, 1);
  });
  expect(resources.map(({ resource }) => resource.name)).toEqual([
    'Canvas',
    'Bark (program 1)',
    'position (buffer 1)',
    'oak.png (texture 1)',
    'Moss',
    'Texture 3',
  ]);
});

describe('what cannot be replayed', () => {
  it.each([
    [
      'COMPRESSED_RGB_PVRTC_4BPPV1_IMG',
      (gl) =>
        gl.compressedTexImage2D(gl.TEXTURE_2D, 0, GL.COMPRESSED_RGB_PVRTC_4BPPV1_IMG, 1, 1, 0, 32, new Uint8Array(32)),
    ],
    ['whose earlier contents the capture lacks', (gl) => gl.setUp(() => gl.texture(1, 1))],
    ['could not be compiled for replay', (gl) => gl.program({ fragment: 'nonsense' })],
  ])('marks the draw: %s', (words, use) => {
    const [sound, affected] = drawsOf((gl) => {
      gl.program({ fragment: TEXTURED });
      gl.texture(1, 1);
      gl.draw();
      use(gl);
      gl.draw();
    });
    expect(sound.caveat).toBeUndefined();
    expect(affected.caveat).toContain(words);
  });

  it('is an unsupported operation: an unknown call', () => {
    const capture = captureOf((gl) => {
      gl.call('drawMeshTasksFUTURE', [1]);
    });
    expect(contextsOf(capture, 'unsupported').map(({ operation }) => operation)).toMatchObject([
      { reason: expect.stringContaining('drawMeshTasksFUTURE') },
    ]);
  });
});

it('WebGL 1 clamps the blend colour as it is set, until float targets are enabled', () => {
  const script = (gl) => {
    gl.program();
    gl.blendColor(10, -1, 0.5, 1);
    gl.call('getExtension', ['WEBGL_color_buffer_float'], true);
    gl.draw();
    gl.blendColor(10, -1, 0.5, 1);
    gl.draw();
  };
  expect(drawsOf(script, { api: 'webgl' }).map(({ state }) => state.blend.constant)).toEqual([
    [1, 0, 0.5, 1],
    [10, -1, 0.5, 1],
  ]);
});
