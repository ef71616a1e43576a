import { isImage, type NumberArray, type Value } from '../../../container/calls.ts';
import { GL } from '../../../container/gl-enums.ts';
import type { Aspect } from '../../../formats/pixel-formats.ts';
import type { Clear, CopyImage } from '../../../frame/operations.ts';
import type { Color } from '../../../frame/state.ts';
import type { GlContext, Handlers } from '../context.ts';
import { FILTERS } from '../enums.ts';
import { Rejection, required } from '../errors.ts';
import { clientFormat } from '../formats.ts';
import type { GlFramebuffer } from '../objects.ts';
import { depthOrStencil, surfaceAt } from '../targets.ts';
import { lazyImage, stridesOf } from '../unpack.ts';
import { boundFramebuffer } from './framebuffers.ts';
import { bufferImage, packState } from './pixel-store.ts';

interface ClearValues {
  readonly color?: Color;
  /** The one output that `color` is for; otherwise it is for all. */
  readonly location?: number;
  readonly depth?: number;
  readonly stencil?: number;
}

function clear(gl: GlContext, values: ClearValues, fromState = false): void {
  const state = gl.state();
  const { color, location, depth, stencil } = state.raster.discard ? ({} as ClearValues) : values;
  const { targets } = state;
  const mask = state.stencil.front.writeMask;
  const operation: Clear = {
    kind: 'clear',
    colors: (targets?.colors ?? []).map((surface, i) =>
      surface && color && i === (location ?? i) ? { value: color, mask: state.blend.outputs[i].mask } : undefined,
    ),
    depth: targets?.depth && state.depth.write && depth !== undefined ? Math.min(Math.max(depth, 0), 1) : undefined,
    stencil: targets?.stencil && mask !== 0 && stencil !== undefined ? { value: stencil & 255, mask } : undefined,
    fromState,
  };
  gl.emit(operation, state);
}

function clearBuffer(gl: GlContext, buffer: number, location: number, [r = 0, g = 0, b = 0, a = 0]: NumberArray): void {
  if (buffer === GL.COLOR) clear(gl, { color: [r, g, b, a], location });
  else clear(gl, buffer === GL.DEPTH ? { depth: r } : { stencil: r });
}

function aspectsAt(point: number): Aspect[] {
  if (point === GL.DEPTH_STENCIL_ATTACHMENT) return ['depth', 'stencil'];
  if (point === GL.DEPTH || point === GL.DEPTH_ATTACHMENT) return ['depth'];
  return point === GL.STENCIL || point === GL.STENCIL_ATTACHMENT ? ['stencil'] : ['color'];
}

function invalidate(gl: GlContext, framebuffer: GlFramebuffer, points: Uint32Array): void {
  const parts = Array.from(points).flatMap((point) =>
    aspectsAt(point).flatMap((aspect) => {
      const colorPoint = point === GL.COLOR ? GL.COLOR_ATTACHMENT0 : point;
      const surface = aspect === 'color' ? surfaceAt(framebuffer, colorPoint) : depthOrStencil(framebuffer, aspect);
      return surface ? [{ aspect, surface }] : [];
    }),
  );
  gl.emit({ kind: 'invalidate', parts });
}

function blitParts({ readFramebuffer: from, drawFramebuffer: to }: GlContext, mask: number): CopyImage['parts'] {
  const colorPoints = mask & GL.COLOR_BUFFER_BIT ? to.drawBuffers : [];
  const candidates = [
    ...colorPoints.map((point) => ['color', surfaceAt(from, from.readBuffer), surfaceAt(to, point)] as const),
    ...(['depth', 'stencil'] as const)
      .filter((aspect) => mask & (aspect === 'depth' ? GL.DEPTH_BUFFER_BIT : GL.STENCIL_BUFFER_BIT))
      .map((aspect) => [aspect, depthOrStencil(from, aspect), depthOrStencil(to, aspect)] as const),
  ];
  return candidates.flatMap(([aspect, source, destination]) =>
    source && destination ? [{ aspect, source, destination }] : [],
  );
}

export const CLEAR_CALLS: Handlers = {
  clear(gl, mask: number) {
    const { color, depth, stencil } = gl.pipeline.clear;
    const values = {
      color: mask & GL.COLOR_BUFFER_BIT ? color : undefined,
      depth: mask & GL.DEPTH_BUFFER_BIT ? depth : undefined,
      stencil: mask & GL.STENCIL_BUFFER_BIT ? stencil : undefined,
    };
    clear(gl, values, true);
  },
  clearBufferfv: clearBuffer,
  clearBufferiv: clearBuffer,
  clearBufferuiv: clearBuffer,
  clearBufferfi: (gl, _buffer: number, _location: number, depth: number, stencil: number) =>
    clear(gl, { depth, stencil }),
};

export const TRANSFER_CALLS: Handlers = {
  invalidateFramebuffer: (gl, target: number, points: Uint32Array) =>
    invalidate(gl, boundFramebuffer(gl, target), points),

  invalidateSubFramebuffer(gl, target: number, points: Uint32Array, ...[x, y, width, height]: number[]) {
    const framebuffer = boundFramebuffer(gl, target);
    const size = framebuffer.lastTargets;
    // The rest of a partly invalidated image is still needed.
    const whole = size && x <= 0 && y <= 0 && x + width >= size.width && y + height >= size.height;
    invalidate(gl, framebuffer, whole ? points : new Uint32Array());
  },

  blitFramebuffer(gl, ...[x0, y0, x1, y1, toX0, toY0, toX1, toY1, mask, filter]: number[]) {
    const state = gl.state();
    const from = { x: x0, y: y0, width: x1 - x0, height: y1 - y0 };
    const to = { x: toX0, y: toY0, width: toX1 - toX0, height: toY1 - toY0 };
    const { scissor } = state;
    gl.emit({ kind: 'copyImage', parts: blitParts(gl, mask), from, to, scissor, filter: FILTERS.read(filter) }, state);
  },

  readPixels(gl, x: number, y: number, width: number, height: number, format: number, type: number, offset: Value) {
    const source = required(surfaceAt(gl.readFramebuffer, gl.readFramebuffer.readBuffer), 'there is nothing to read');
    if (width < 0 || height < 0) throw new Rejection('its size is negative');
    const { result } = gl.call;
    const rect = { x, y, width, height };
    if (typeof offset === 'number' && gl.buffers.get(GL.PIXEL_PACK_BUFFER)) {
      const shape = { format: clientFormat(format, type), width, height };
      const destination = bufferImage(gl, GL.PIXEL_PACK_BUFFER, offset, shape, stridesOf(shape, packState(gl)));
      return gl.emit({ kind: 'copyImageToBuffer', source, rect, destination });
    }
    gl.emit({ kind: 'readImage', source, rect, recorded: isImage(result) ? lazyImage(result, rect) : undefined });
  },
};
