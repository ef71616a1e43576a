import type { Draw, Indices } from '../../../frame/operations.ts';
import type { State } from '../../../frame/state.ts';
import type { GlContext, Handlers, Inputs } from '../context.ts';
import { INDEX_BYTES, TOPOLOGIES } from '../enums.ts';
import { Rejection, required } from '../errors.ts';
import { resolveInputs, viewOf } from '../inputs.ts';
import { bufferRange } from '../memory.ts';

type Range = Pick<Draw, 'count'> & Partial<Pick<Draw, 'first' | 'instances' | 'indices' | 'drawId'>>;

function draw(gl: GlContext, mode: number, range: Range, baseInstance = 0): void {
  const { first = 0, count, instances = 1, indices, drawId = 0 } = range;
  const negative = count < 0 || instances < 0 || (first < 0 && !indices);
  if (negative && gl.call.error === 0) throw new Rejection('its range is negative');
  // A draw that was rejected for its arguments is shown with the nearest that make sense.
  const topology = gl.call.error === 0 ? TOPOLOGIES.read(mode) : (TOPOLOGIES.find(mode) ?? 'triangles');
  const inputs = resolveInputs(gl);
  const state = gl.state(baseInstance === 0 ? inputs : fromInstance(inputs, baseInstance));
  const operation = { kind: 'draw', topology, first, count: negative ? 0 : count, instances, indices, drawId } as const;
  const linked = state.program?.linked;
  if (!gl.feedback.running || !linked || gl.call.error !== 0) return gl.emit(operation, state, caveatOf(gl, state));
  const feedback = required(gl.feedback.take(operation, linked), 'transform feedback cannot take its vertices');
  gl.emit({ ...operation, feedback }, state, caveatOf(gl, state));
}

function indicesAt(gl: GlContext, type: number, offset: number): Indices {
  const bytesPerIndex = gl.call.error === 0 ? INDEX_BYTES.read(type) : (INDEX_BYTES.find(type) ?? 2);
  const bound = gl.vertexArray.indexBuffer;
  if (bound) gl.capture.objects.name(bound.resource, 'indices', 'use');
  return { buffer: bound && bufferRange(viewOf(gl, bound), offset), bytesPerIndex, restart: !gl.device.gles2 };
}

/** A base instance only moves the start of the instanced arrays. */
function fromInstance(inputs: Inputs, instance: number): Inputs {
  const attributes = inputs.attributes.map((attribute) => {
    if (attribute.kind !== 'array' || attribute.divisor === 0 || !attribute.buffer) return attribute;
    const { buffer, stride } = attribute;
    return { ...attribute, buffer: bufferRange(buffer, buffer.offset + instance * stride) };
  });
  return { ...inputs, attributes };
}

function caveatOf(gl: GlContext, { program, textures }: State): string | undefined {
  if (gl.call.error !== 0) return undefined;
  if (program && !program.linked) return `${program.resource.name} could not be compiled for replay: ${program.log}`;
  for (const feature of gl.unsupportedFeatures) return `${feature} is not replayed.`;
  for (const { caveat } of gl.drawFramebuffer.attachments.values()) if (caveat) return caveat;
  for (const { unit, texture, incomplete } of textures) {
    const unsupported = texture && !incomplete && gl.units[unit]?.[texture.kind]?.unsupported;
    if (unsupported) return `It samples ${texture.resource.name}, and ${unsupported} is not replayed.`;
  }
  return undefined;
}

function multiDraw(gl: GlContext, mode: number, total: number, lists: Int32Array[], rangeAt: (i: number) => Range) {
  const listed = Math.min(...lists.map(({ length }) => length));
  if (total > listed && gl.call.error === 0) throw new Rejection('its lists are too short');
  for (let drawId = 0; drawId < Math.min(total, listed); drawId++) draw(gl, mode, { ...rangeAt(drawId), drawId });
}

function drawArrays(gl: GlContext, ...[mode, first, count, instances, baseInstance]: number[]): void {
  draw(gl, mode, { first, count, instances }, baseInstance);
}

function drawElements(gl: GlContext, ...[mode, count, type, offset, instances, first, baseInstance]: number[]): void {
  draw(gl, mode, { first, count, instances, indices: indicesAt(gl, type, offset) }, baseInstance);
}

type List = Int32Array;

export const DRAW_CALLS: Handlers = {
  drawArrays,
  drawArraysInstanced: drawArrays,
  drawArraysInstancedBaseInstanceWEBGL: drawArrays,
  drawElements,
  drawElementsInstanced: drawElements,
  drawElementsInstancedBaseVertexBaseInstanceWEBGL: drawElements,
  drawRangeElements: (gl, ...[mode, , , count, type, offset]: number[]) => drawElements(gl, mode, count, type, offset),

  multiDrawArraysWEBGL(gl, mode: number, firsts: List, counts: List, total: number) {
    multiDraw(gl, mode, total, [firsts, counts], (i) => ({ first: firsts[i], count: counts[i] }));
  },
  multiDrawArraysInstancedWEBGL(gl, mode: number, firsts: List, counts: List, instances: List, total: number) {
    const rangeAt = (i: number) => ({ first: firsts[i], count: counts[i], instances: instances[i] });
    multiDraw(gl, mode, total, [firsts, counts, instances], rangeAt);
  },
  multiDrawElementsWEBGL(gl, mode: number, counts: List, type: number, offsets: List, total: number) {
    const rangeAt = (i: number) => ({ count: counts[i], indices: indicesAt(gl, type, offsets[i]) });
    multiDraw(gl, mode, total, [counts, offsets], rangeAt);
  },
  multiDrawElementsInstancedWEBGL(
    gl,
    mode: number,
    counts: List,
    type: number,
    offsets: List,
    instances: List,
    total: number,
  ) {
    const rangeAt = (i: number) => ({
      count: counts[i],
      instances: instances[i],
      indices: indicesAt(gl, type, offsets[i]),
    });
    multiDraw(gl, mode, total, [counts, offsets, instances], rangeAt);
  },
};
