import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import { buffers } from '../idle/objects.ts';
import { bufferBindings, preserving, withoutFeedback } from '../snapshot/state.ts';

/** Undefined when the browser cannot give it back. */
export function readBuffer(context: TrackedContext, buffer: WebGLBuffer): Uint8Array | undefined {
  const { gl } = context;
  const record = buffers.get(buffer);
  if (!record || record.data) return record?.data?.slice();
  if (!gl.isBuffer(buffer)) return undefined;
  return preserving(context, [bufferBindings], () =>
    withoutFeedback(context, () => {
      const data = new Uint8Array(record.byteLength);
      gl.bindBuffer(GL.COPY_READ_BUFFER, buffer);
      gl.getBufferSubData(GL.COPY_READ_BUFFER, 0, data);
      return context.takeOwnErrors() ? undefined : data;
    }),
  );
}
