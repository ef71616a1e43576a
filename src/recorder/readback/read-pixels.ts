import type { Image } from '../../container/calls.ts';
import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import { attachCall, type Attachable } from '../snapshot/attachments.ts';
import { bufferBindings, framebufferBindings, packState, preserving } from '../snapshot/state.ts';
import { imageOf, type Size } from './texel-kinds.ts';

/** Runs `work` on a new framebuffer, with `readPixels` set to pack tightly. Undefined if any call of it fails. */
export function withReadFramebuffer<T>(context: TrackedContext, work: () => T | undefined): T | undefined {
  const { gl } = context;
  return preserving(context, [framebufferBindings, packState, bufferBindings], () => {
    for (const [, name] of packState(context)) gl.pixelStorei(Number(name), name === GL.PACK_ALIGNMENT ? 1 : 0);
    if (context.isWebGl2) gl.bindBuffer(GL.PIXEL_PACK_BUFFER, null);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    const result = work();
    gl.deleteFramebuffer(framebuffer);
    return context.takeOwnErrors() ? undefined : result;
  });
}

/** Where an image is attached to one of the app's framebuffers, or to the canvas. */
export interface Holder {
  readonly framebuffer: WebGLFramebuffer | null;
  readonly point: number;
}

export type Source = Attachable | Holder;

/** Inside `withReadFramebuffer`, runs `work` with the source as what is read, at `point` if it has to be attached. */
export function readingFrom<T>(context: TrackedContext, source: Source, point: number, layer: number, work: () => T) {
  const { gl, isWebGl2 } = context;
  if ('object' in source) {
    context.run(attachCall({ ...source, point, layer }));
    return work();
  }
  gl.bindFramebuffer(isWebGl2 ? GL.READ_FRAMEBUFFER : GL.FRAMEBUFFER, source.framebuffer);
  if (point !== GL.COLOR_ATTACHMENT0) return work();
  if (!isWebGl2) return source.point === point ? work() : undefined;
  const before = gl.getParameter(GL.READ_BUFFER);
  gl.readBuffer(source.point);
  const result = work();
  gl.readBuffer(before);
  return result;
}

/** RGBA bytes of every layer. Undefined when the image cannot be attached to a framebuffer. */
export function readAttached(context: TrackedContext, source: Source, size: Size): Uint8Array | undefined {
  const { gl, isWebGl2 } = context;
  const { width, height, depth } = size;
  return withReadFramebuffer(context, () => {
    const layerBytes = 4 * width * height;
    const rgba = new Uint8Array(layerBytes * depth);
    for (let layer = 0; layer < depth; layer++) {
      const isRead = readingFrom(context, source, GL.COLOR_ATTACHMENT0, layer, () => {
        const status = gl.checkFramebufferStatus(isWebGl2 ? GL.READ_FRAMEBUFFER : GL.FRAMEBUFFER);
        if (status !== GL.FRAMEBUFFER_COMPLETE) return false;
        gl.readPixels(0, 0, width, height, GL.RGBA, GL.UNSIGNED_BYTE, rgba.subarray(layer * layerBytes));
        return true;
      });
      if (!isRead) return undefined;
    }
    return rgba;
  });
}

export function readCanvas(context: TrackedContext): Image | undefined {
  const { gl, app } = context;
  const size = { width: app.drawingBufferWidth, height: app.drawingBufferHeight, depth: 1 };
  const isFloat = 'drawingBufferFormat' in app && app.drawingBufferFormat === GL.RGBA16F;
  const type = isFloat ? GL.FLOAT : GL.UNSIGNED_BYTE;
  return withReadFramebuffer(context, () => {
    const rgba = new (isFloat ? Float32Array : Uint8Array)(4 * size.width * size.height);
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    const isReadOff = context.isWebGl2 && gl.getParameter(GL.READ_BUFFER) === GL.NONE;
    if (isReadOff) gl.readBuffer(GL.BACK);
    gl.readPixels(0, 0, size.width, size.height, GL.RGBA, type, rgba);
    if (isReadOff) gl.readBuffer(GL.NONE);
    return imageOf(rgba, GL.RGBA, type, size);
  });
}
