import { PIXEL_FORMATS } from '../../src/formats/pixel-formats.ts';
import { linkProgram } from '../../src/shader/glsl/link.ts';

/* Frames written by hand, for tests of the replay that need no browser. */

let nextId = 0;

function storage(byteLength, bytes) {
  const initial = bytes ? { kind: 'bytes', read: () => bytes } : { kind: 'blank' };
  return { id: nextId++, owner: { id: nextId++, kind: 'buffer', name: 'test' }, byteLength, initial };
}

export function buffer(array) {
  const bytes = new Uint8Array(array.buffer);
  return { storage: storage(bytes.length, bytes), offset: 0, byteLength: bytes.length };
}

export function surface(format, width, height, { samples = 1, bytes } = {}) {
  const pitch = width * PIXEL_FORMATS[format].bytes;
  const image = {
    storage: storage(pitch * height, bytes),
    offset: 0,
    pitch,
    format,
    width,
    height,
    layers: 1,
    samples,
  };
  return { image, layer: 0 };
}

export function targets(width, height, { samples = 1, format = 'rgba8', bytes } = {}) {
  const depth = surface('depth24_stencil8', width, height, { samples });
  const colors = [surface(format, width, height, { samples, bytes })];
  return { resource: depth.image.storage.owner, width, height, samples, views: 1, colors, depth, stencil: depth };
}

export function programOf(vertex, fragment) {
  const source = { vertex: `#version 300 es\n${vertex}`, fragment: `#version 300 es\n${fragment}` };
  return { resource: { id: nextId++, kind: 'program', name: 'test' }, source, linked: linkProgram(source), log: '' };
}

/** Each vertex is a clip position, and the fragment shader's body sets `color`. */
export function program(body, declarations = '') {
  return programOf(
    `in vec4 position; out vec4 at;
     void main() { at = position; gl_Position = position + vec4(gl_InstanceID, 0, 0, 0) * 0.1; gl_PointSize = 5.0; }`,
    `precision highp float; in vec4 at; out vec4 color; ${declarations} void main() { ${body} }`,
  );
}

export const STENCIL_FACE = {
  compare: 'always',
  reference: 0,
  readMask: 255,
  writeMask: 255,
  fail: 'keep',
  depthFail: 'keep',
  pass: 'keep',
};

export function blending(source, destination) {
  const equation = { operation: 'add', source, destination };
  const output = { blend: destination !== 'zero', color: equation, alpha: equation, mask: [true, true, true, true] };
  return { outputs: [output], constant: [0, 0, 0, 0] };
}

export function sampling(target) {
  const texture = { resource: target.resource, kind: '2d', levels: [[target.colors[0].image]], swizzle: 'rgba' };
  const filters = { magFilter: 'linear', minFilter: 'linear', mipFilter: 'none', wrap: ['repeat', 'repeat', 'repeat'] };
  const sampler = { ...filters, minLod: -1000, maxLod: 1000, lodBias: 0, maxAnisotropy: 1, compare: undefined };
  return { unit: 0, texture, sampler, incomplete: undefined };
}

export const RASTER = {
  cull: 'none',
  provoking: 'last',
  frontFace: 'ccw',
  lineWidth: 1,
  discard: false,
  alphaToCoverage: false,
};

export function context(operation, target, state = {}) {
  const defaults = {
    targets: target,
    viewport: { x: 0, y: 0, width: target.width, height: target.height, near: 0, far: 1, flipY: false, nearClip: -1 },
    raster: RASTER,
    depth: { test: true, write: true, compare: 'less' },
    stencil: { test: false, front: STENCIL_FACE, back: STENCIL_FACE },
    blend: blending('one', 'zero'),
    attributes: [],
    uniforms: [],
    blocks: [],
    textures: [],
  };
  return { id: nextId++, device: 0, operation, state: { ...defaults, ...state }, markers: [] };
}

export function clear(target, value = [0, 0, 0, 0], state = {}) {
  const colors = [{ value, mask: [true, true, true, true] }];
  return context({ kind: 'clear', colors, depth: 1, stencil: { value: 0, mask: 255 } }, target, state);
}

/** `vertices` is a buffer, or a flat list of x, y, z, w. */
export function draw(target, vertices, state, operation = {}) {
  const view = vertices.storage ? vertices : buffer(Float32Array.from(vertices));
  const format = { kind: 'float', bits: 32, components: 4 };
  const attributes = [{ kind: 'array', location: 0, buffer: view, format, stride: 16, divisor: 0 }];
  const call = { kind: 'draw', topology: 'triangles', first: 0, count: view.byteLength / 16, instances: 1, drawId: 0 };
  return context({ ...call, ...operation }, target, { attributes, ...state });
}

/** Two anticlockwise triangles. */
export function rectangle(left, bottom, right, top, z = 0) {
  const corners = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, bottom],
    [right, top],
    [left, top],
  ];
  return corners.flatMap(([x, y]) => [x, y, z, 1]);
}

export function capture(...frames) {
  return {
    devices: [{ subpixelBits: 8, derivatives: 'fine', maxPointSize: 1024, maxLineWidth: 8 }],
    frames: frames.map((draws) => ({ draws })),
  };
}
