import { openCapture } from '../../src/capture/open.ts';
import { bytesOf } from '../../src/container/calls.ts';
import { GL } from '../../src/container/gl-enums.ts';
import { SIGNATURES } from '../../src/container/signatures.ts';
import { writeCaptureFile } from '../../src/container/write.ts';
import { listCommands } from '../../src/frame/commands.ts';

/* Writes captures as a few lines of GL calls, with no browser. */

export const SIZE = 16;

const VERTEX = 'attribute vec4 position; void main() { gl_Position = position; }';
const FRAGMENT = 'precision highp float; uniform vec4 color; void main() { gl_FragColor = color; }';
export const TEXTURED =
  'precision highp float; uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(0.5)); }';

const ARRAYS = { floats: Float32Array, ints: Int32Array, uints: Uint32Array, enums: Uint32Array };

function encode(value, kind) {
  if (kind === 'data' && ArrayBuffer.isView(value)) return bytesOf(new Uint8Array(value.buffer));
  return Array.isArray(value) && kind in ARRAYS ? ARRAYS[kind].from(value) : value;
}

function contextInfo({ api = 'webgl2', alpha = true, stencil = false, samples = 0, measured }) {
  const bits = { redBits: 8, greenBits: 8, blueBits: 8, alphaBits: 8, depthBits: 24, stencilBits: 8 };
  return {
    api,
    renderer: 'Test',
    vendor: 'Test',
    attributes: {
      alpha,
      depth: true,
      stencil,
      antialias: samples > 0,
      premultipliedAlpha: true,
      preserveDrawingBuffer: false,
    },
    drawingBuffer: { ...bits, samples, colorSpace: 'srgb' },
    extensions: [],
    limits: { SUBPIXEL_BITS: 8, MAX_DRAW_BUFFERS_WEBGL: 3, MAX_VERTEX_OUTPUT_COMPONENTS: 68 },
    precisions: {},
    measured,
  };
}

/** `gl` has every call of the file format, in the form of its signature, and the few conveniences below. */
export function fileOf(script, options = {}) {
  const calls = [];
  const flags = { setup: false, error: 0 };
  let objects = 0;
  const gl = { ...GL };
  gl.call = (name, args, result = null) => {
    calls.push({ name, args, result, context: 0, ...flags });
    return result;
  };
  for (const { name, parameters } of SIGNATURES.values()) {
    const makes = name.startsWith('create') || name === 'getUniformLocation';
    gl[name] = (...args) => {
      const values = args.map((value, i) => encode(value, parameters[i]?.kind));
      return gl.call(name, values, makes ? ++objects : name === 'getExtension' || null);
    };
  }
  const flagged = (changes) => (body) => {
    const before = { ...flags };
    Object.assign(flags, changes);
    const result = body();
    Object.assign(flags, before);
    return result;
  };
  gl.setUp = flagged({ setup: true });
  gl.rejected = flagged({ error: GL.INVALID_OPERATION });

  /** Links and uses a program. Its attributes get locations in the order given. */
  gl.program = ({ vertex = VERTEX, fragment = FRAGMENT, attributes = { position: 0 }, blocks = [] } = {}) => {
    const program = gl.createProgram();
    const [names, locations] = [Object.keys(attributes), Object.values(attributes)];
    gl.linkedProgram(program, vertex, fragment, true, '', names, locations, blocks, [], GL.INTERLEAVED_ATTRIBS);
    gl.useProgram(program);
    return program;
  };
  gl.positions = (values) => {
    const buffer = gl.createBuffer();
    gl.bindBuffer(GL.ARRAY_BUFFER, buffer);
    gl.bufferData(GL.ARRAY_BUFFER, Float32Array.from(values), GL.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, GL.FLOAT, false, 0, 0);
    return buffer;
  };
  gl.texture = (
    width,
    height,
    { internalFormat = GL.RGBA, format = GL.RGBA, type = GL.UNSIGNED_BYTE, data = null } = {},
  ) => {
    const texture = gl.createTexture();
    gl.bindTexture(GL.TEXTURE_2D, texture);
    gl.texImage2D(GL.TEXTURE_2D, 0, internalFormat, width, height, 0, format, type, data);
    return texture;
  };
  gl.drawTo = (texture, point = GL.COLOR_ATTACHMENT0) => {
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, point, GL.TEXTURE_2D, texture, 0);
    return framebuffer;
  };
  gl.draw = () => gl.drawArrays(GL.TRIANGLES, 0, 3);

  gl.setUp(() => gl.resizeCanvas(SIZE, SIZE));
  script(gl);
  gl.present(null);
  gl.endFrame();
  const page = { url: 'about:blank', title: '', userAgent: '' };
  const manifest = { page, recordedAt: '', contexts: [contextInfo(options)], warnings: options.warnings ?? [] };
  return writeCaptureFile({ manifest, calls });
}

export const captureOf = (script, options = {}) => openCapture(fileOf(script, options));

export const contextsOf = (capture, kind) =>
  capture.frames.flatMap(({ draws }) => draws).filter(({ operation }) => operation.kind === kind);

export const drawsOf = (script, options = {}) => contextsOf(captureOf(script, options), 'draw');

export const commandTexts = (context) => listCommands(context.commands).map(({ text }) => text);

export const floatsOf = (words) => [...new Float32Array(words.slice().buffer)];
