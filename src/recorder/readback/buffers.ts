import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import { boundTo, buffers } from '../idle/objects.ts';
import { bufferBindings, preserving, withoutFeedback } from '../snapshot/state.ts';

/** Undefined when the browser cannot give it back. */
export function readBuffer(context: TrackedContext, buffer: WebGLBuffer): Uint8Array | undefined {
  const { gl } = context;
  const record = buffers.get(buffer);
  if (!record || record.data) return record?.data?.slice();
  // Indices that have been deleted cannot be bound, but may still be.
  const isIndices = boundTo(context, GL.ELEMENT_ARRAY_BUFFER) === buffer;
  if (!isIndices && !gl.isBuffer(buffer)) return undefined;
  return preserving(context, [bufferBindings], () =>
    withoutFeedback(context, () => {
      const data = new Uint8Array(record.byteLength);
      if (!isIndices) gl.bindBuffer(GL.COPY_READ_BUFFER, buffer);
      gl.getBufferSubData(isIndices ? GL.ELEMENT_ARRAY_BUFFER : GL.COPY_READ_BUFFER, 0, data);
      return context.takeOwnErrors() ? undefined : data;
    }),
  );
}
