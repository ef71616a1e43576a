import type { Image } from '../../container/calls.ts';
import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import { attachCall, type Attachable } from '../snapshot/attachments.ts';
import { activeUnitState, pipelineState, preserving, renderbufferBinding } from '../snapshot/state.ts';
import { readingFrom, withReadFramebuffer, type Source } from './read-pixels.ts';
import { testStencil } from './sampling.ts';
import { imageOf, texelKindOf, type Size, type TexelKind } from './texel-kinds.ts';
import { readLevel } from './textures.ts';

const ANY_PIXELS = { format: GL.RGBA, type: GL.UNSIGNED_BYTE };

const DEPTH_AND_STENCIL: Partial<Record<TexelKind['encoding'], [point: number, mask: number]>> = {
  depth: [GL.DEPTH_ATTACHMENT, GL.DEPTH_BUFFER_BIT],
  stencil: [GL.STENCIL_ATTACHMENT, GL.STENCIL_BUFFER_BIT],
  depthStencil: [GL.DEPTH_STENCIL_ATTACHMENT, GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT],
};

/**
 * A blit resolves samples, and into a texture it lets a shader read the values. WebGL 2 only. `wanted` is a format
 * that names the part to read, where that is not the whole.
 */
export function readByBlit(
  context: TrackedContext,
  source: Source,
  internalformat: number,
  size: Size,
  wanted = internalformat,
): Image | undefined {
  const { gl } = context;
  const { width, height } = size;
  const pixelType = { internalformat: wanted, ...ANY_PIXELS };
  const kind = texelKindOf(pixelType);
  return preserving(context, [activeUnitState, renderbufferBinding], () => {
    // No texture holds stencil alone.
    if (kind.encoding === 'stencil') {
      const copy = { object: gl.createRenderbuffer(), target: GL.RENDERBUFFER, level: 0 };
      gl.bindRenderbuffer(GL.RENDERBUFFER, copy.object);
      gl.renderbufferStorage(GL.RENDERBUFFER, internalformat, width, height);
      const stencil = blit(context, source, copy, kind, size) && testStencil(context, copy, size);
      gl.deleteRenderbuffer(copy.object);
      return stencil && imageOf(stencil, GL.STENCIL_INDEX, GL.UNSIGNED_BYTE, size);
    }
    const copy = { object: gl.createTexture(), target: GL.TEXTURE_2D, level: 0 };
    gl.bindTexture(GL.TEXTURE_2D, copy.object);
    gl.texStorage2D(GL.TEXTURE_2D, 1, internalformat, width, height);
    const level = { ...size, ...copy, ...pixelType, compressedUploads: new Map() };
    const image = blit(context, source, copy, kind, size) && readLevel(context, copy.object, level);
    gl.deleteTexture(copy.object);
    return image;
  });
}

function blit(context: TrackedContext, from: Source, to: Attachable, kind: TexelKind, size: Size): true | undefined {
  const { gl } = context;
  const { width, height } = size;
  const [point, mask] = DEPTH_AND_STENCIL[kind.encoding] ?? [GL.COLOR_ATTACHMENT0, GL.COLOR_BUFFER_BIT];
  return preserving(context, [pipelineState], () =>
    withReadFramebuffer(context, () =>
      readingFrom(context, from, point, 0, () => {
        const destination = gl.createFramebuffer();
        gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, destination);
        context.run(attachCall({ ...to, point, layer: 0 }));
        gl.disable(GL.SCISSOR_TEST);
        gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, GL.NEAREST);
        gl.deleteFramebuffer(destination);
        return true as const;
      }),
    ),
  );
}

/** A blit needs the very format of its source, and that of a canvas is not told. */
const CANVAS_FORMATS = [GL.DEPTH24_STENCIL8, GL.DEPTH32F_STENCIL8, GL.DEPTH_COMPONENT24, GL.DEPTH_COMPONENT16];

/** Undefined when the browser cannot give it back, as in WebGL 1. */
export function readCanvasAspect(context: TrackedContext, aspect: 'depth' | 'stencil'): Image | undefined {
  const size = { width: context.app.drawingBufferWidth, height: context.app.drawingBufferHeight, depth: 1 };
  const wanted = aspect === 'depth' ? GL.DEPTH_COMPONENT24 : GL.STENCIL_INDEX8;
  for (const format of context.isWebGl2 ? CANVAS_FORMATS : []) {
    const image = readByBlit(context, { framebuffer: null, point: GL.NONE }, format, size, wanted);
    if (image) return image;
  }
  return undefined;
}
