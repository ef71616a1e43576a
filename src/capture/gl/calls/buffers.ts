import { isBytes, type Bytes, type Value } from '../../../container/calls.ts';
import { corrupt } from '../../../container/capture-error.ts';
import { GL, enumName } from '../../../container/gl-enums.ts';
import type { BufferView } from '../../../frame/resources.ts';
import type { GlContext, Handlers } from '../context.ts';
import { Rejection, required } from '../errors.ts';
import { viewOf } from '../inputs.ts';
import { stateKey } from '../keys.ts';
import { bufferRange, setInitialContent } from '../memory.ts';
import type { GlBuffer, ObjectId } from '../objects.ts';

const MOST_BLOCK_SLOTS = 1024;

export function boundBuffer(gl: GlContext, target: number): GlBuffer {
  const buffer = target === GL.ELEMENT_ARRAY_BUFFER ? gl.vertexArray.indexBuffer : gl.buffers.get(target);
  return required(buffer, `no buffer is bound to ${enumName(target)}`);
}

function boundRange(gl: GlContext, target: number, offset: number, byteLength: number): BufferView {
  const range = bufferRange(viewOf(gl, boundBuffer(gl, target)), offset, byteLength);
  if (range.offset !== offset || range.byteLength !== byteLength) throw new Rejection('it reaches outside the buffer');
  return range;
}

function bytesArgument(data: Value, byteLength?: number): Bytes {
  if (!isBytes(data)) throw corrupt('the data for a buffer is not bytes');
  if (data.byteLength !== (byteLength ?? data.byteLength)) {
    throw corrupt(`${data.byteLength} bytes stand for ${byteLength} bytes of a buffer`);
  }
  return data;
}

function upload(gl: GlContext, destination: BufferView, { read }: Bytes): void {
  const { storage } = destination;
  if (gl.call.setup && destination.byteLength === storage.byteLength)
    setInitialContent(storage, { kind: 'bytes', read });
  else gl.emit({ kind: 'uploadBuffer', destination, read });
}

function bindBufferRange(gl: GlContext, target: number, slot: number, id: ObjectId, offset = 0, byteLength = Infinity) {
  if (slot >= MOST_BLOCK_SLOTS) throw new Rejection('there is no such binding point');
  const buffer = gl.capture.objects.find('buffer', id);
  const rebound = gl.buffers.get(target) !== buffer;
  gl.buffers.set(target, buffer);
  if (target === GL.TRANSFORM_FEEDBACK_BUFFER) gl.feedback.buffers[slot] = { buffer, offset, byteLength };
  if (target !== GL.UNIFORM_BUFFER) return;
  const old = gl.blockBuffers[slot];
  const moved = !old || old.buffer !== buffer || old.offset !== offset || old.byteLength !== byteLength;
  if (moved) gl.blockBuffers[slot] = { buffer, offset, byteLength };
  gl.sets(stateKey('blockBuffer', slot), moved || rebound);
}

export const BUFFER_CALLS: Handlers = {
  bindBuffer(gl, target: number, id: ObjectId) {
    const buffer = gl.capture.objects.find('buffer', id);
    if (target === GL.ELEMENT_ARRAY_BUFFER) {
      gl.sets(stateKey('indexBuffer', 0, gl.vertexArray.resource?.id), gl.vertexArray.indexBuffer !== buffer);
      gl.vertexArray.indexBuffer = buffer;
    } else {
      gl.sets(stateKey('buffer', target & 0xffff), gl.buffers.get(target) !== buffer);
      gl.buffers.set(target, buffer);
    }
  },
  bindBufferBase: bindBufferRange,
  bindBufferRange,

  bufferData(gl, target: number, data: Value) {
    const buffer = boundBuffer(gl, target);
    const { memory } = gl.capture;
    if (typeof data === 'number') {
      buffer.view = memory.buffer(buffer.resource, data, gl.undefinedContent);
      return;
    }
    const bytes = bytesArgument(required(data, 'it has no data'));
    if (buffer.view?.byteLength !== bytes.byteLength) {
      buffer.view = memory.buffer(buffer.resource, bytes.byteLength, { kind: 'blank' });
    }
    upload(gl, buffer.view, bytes);
  },

  bufferSubData(gl, target: number, offset: number, data: Value) {
    const bytes = bytesArgument(required(data, 'it has no data'));
    upload(gl, boundRange(gl, target, offset, bytes.byteLength), bytes);
  },

  bufferContent(gl, id: ObjectId, data: Value) {
    const view = viewOf(gl, required(gl.capture.objects.find('buffer', id), 'it names no buffer'));
    if (data !== null)
      setInitialContent(view.storage, { kind: 'bytes', read: bytesArgument(data, view.byteLength).read });
  },

  copyBufferSubData(gl, from: number, to: number, fromOffset: number, toOffset: number, size: number) {
    const source = boundRange(gl, from, fromOffset, size);
    gl.emit({ kind: 'copyBuffer', source, destination: boundRange(gl, to, toOffset, size) });
  },

  getBufferSubData(gl, target: number, offset: number, byteLength: number) {
    const { result } = gl.call;
    const recorded = result === null ? undefined : bytesArgument(result, byteLength).read;
    gl.emit({ kind: 'readBuffer', source: boundRange(gl, target, offset, byteLength), recorded });
  },

  deleteBuffer(gl, id: ObjectId) {
    const buffer = gl.capture.objects.find('buffer', id);
    if (!buffer) return;
    for (const [target, bound] of gl.buffers) if (bound === buffer) gl.buffers.delete(target);
    gl.blockBuffers.forEach((binding, slot) => {
      if (binding?.buffer === buffer) gl.blockBuffers[slot] = undefined;
    });
    if (gl.vertexArray.indexBuffer === buffer) gl.vertexArray.indexBuffer = undefined;
    for (const slot of gl.vertexArray.slots) if (slot?.buffer === buffer) slot.buffer = slot.resolved = undefined;
  },
};
