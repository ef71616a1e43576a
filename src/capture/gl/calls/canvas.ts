import type { Image } from '../../../container/calls.ts';
import type { PixelFormatName } from '../../../formats/pixel-formats.ts';
import type { ImageView } from '../../../frame/resources.ts';
import type { GlContext, Handlers } from '../context.ts';
import { required } from '../errors.ts';
import { storedFormat } from '../formats.ts';
import { setInitialContent } from '../memory.ts';
import { lazyImage } from '../unpack.ts';
import { setImageContent } from './images.ts';

function drawingBuffer(gl: GlContext): ImageView {
  return required(gl.canvasColor.image, 'the canvas has no size yet');
}

function newDrawingBuffer(gl: GlContext, color: PixelFormatName, width: number, height: number): void {
  const { depthStencil, samples } = gl.device.canvas;
  const shape = { width, height, samples: gl.replayedSamples(samples) };
  const image = (format: PixelFormatName) =>
    gl.capture.memory.image(gl.canvas.resource, { format, ...shape }, { kind: 'blank' });
  gl.canvasColor.image = image(color);
  gl.canvasDepthStencil.image = depthStencil && image(depthStencil);
}

export const CANVAS_CALLS: Handlers = {
  resizeCanvas(gl, width: number, height: number) {
    const { pipeline, canvasColor } = gl;
    if (!canvasColor.image) {
      pipeline.viewport = { ...pipeline.viewport, width, height };
      pipeline.scissor = { ...pipeline.scissor, box: { x: 0, y: 0, width, height } };
    }
    newDrawingBuffer(gl, canvasColor.image?.format ?? gl.device.canvas.color, width, height);
  },

  drawingBufferStorage: (gl, internalFormat: number, width: number, height: number) =>
    newDrawingBuffer(gl, storedFormat(internalFormat), width, height),

  resetCanvas(gl) {
    const { format, width, height } = drawingBuffer(gl);
    newDrawingBuffer(gl, format, width, height);
  },

  canvasContent(gl, content: Image | null) {
    // The canvas was drawn to before the capture began, and only its colour can be read back.
    for (const image of [drawingBuffer(gl), gl.canvasDepthStencil.image]) {
      if (image) setInitialContent(image.storage, { kind: 'unknown' });
    }
    setImageContent(drawingBuffer(gl), content);
  },

  canvasDepthStencilContent(gl, content: Image | null) {
    if (gl.canvasDepthStencil.image) setImageContent(gl.canvasDepthStencil.image, content);
  },

  present(gl, picture: Image | null) {
    const image = drawingBuffer(gl);
    const { premultiplied } = gl.device.canvas;
    gl.emit({ kind: 'present', image, premultiplied, recorded: picture ? lazyImage(picture, image) : undefined });
  },
};
