import type { Image } from '../../container/calls.ts';
import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import { attachCall, type Attachment } from '../snapshot/attachments.ts';
import { activeUnitState, pipelineState, preserving, renderbufferBinding } from '../snapshot/state.ts';
import { readAttached, withReadFramebuffer } from './read-pixels.ts';
import { testStencil } from './sampling.ts';
import { imageFromBytes, imageOf, texelKindOf, type Size, type TexelKind } from './texel-kinds.ts';
import { readLevel } from './textures.ts';

export interface RenderbufferShape extends Size {
  readonly internalformat: number;
  readonly samples: number;
}

/** Undefined for one that has no storage, or has been deleted. */
export function describeRenderbuffer(
  context: TrackedContext,
  renderbuffer: WebGLRenderbuffer,
): RenderbufferShape | undefined {
  const { gl } = context;
  if (!gl.isRenderbuffer(renderbuffer)) return undefined;
  return preserving(context, [renderbufferBinding], () => {
    gl.bindRenderbuffer(GL.RENDERBUFFER, renderbuffer);
    const get = (name: number): number => gl.getRenderbufferParameter(GL.RENDERBUFFER, name);
    const shape = {
      internalformat: get(GL.RENDERBUFFER_INTERNAL_FORMAT),
      width: get(GL.RENDERBUFFER_WIDTH),
      height: get(GL.RENDERBUFFER_HEIGHT),
      depth: 1,
      samples: context.isWebGl2 ? get(GL.RENDERBUFFER_SAMPLES) : 0,
    };
    return shape.width > 0 ? shape : undefined;
  });
}

/** One value a pixel. Undefined when the browser cannot give it back, as with depth in WebGL 1. */
export function readRenderbuffer(context: TrackedContext, renderbuffer: WebGLRenderbuffer): Image | undefined {
  const shape = describeRenderbuffer(context, renderbuffer);
  if (!shape) return undefined;
  const internalformat = shape.internalformat === GL.DEPTH_STENCIL ? GL.DEPTH24_STENCIL8 : shape.internalformat;
  const pixelType = { internalformat, format: GL.RGBA, type: GL.UNSIGNED_BYTE };
  const kind = texelKindOf(pixelType);
  const source = { object: renderbuffer, target: GL.RENDERBUFFER, level: 0 };
  if (!context.isWebGl2) {
    const bytes = (kind.encoding === 'byte' || kind.encoding === 'srgb') && readAttached(context, source, shape);
    return bytes ? imageFromBytes(bytes, kind, shape) : undefined;
  }

  // A blit resolves samples, and into a texture it lets a shader read the values. No texture holds stencil alone.
  const { gl } = context;
  const { width, height } = shape;
  return preserving(context, [activeUnitState, renderbufferBinding], () => {
    if (kind.encoding === 'stencil') {
      const copy = { object: gl.createRenderbuffer(), target: GL.RENDERBUFFER, level: 0 };
      gl.bindRenderbuffer(GL.RENDERBUFFER, copy.object);
      gl.renderbufferStorage(GL.RENDERBUFFER, internalformat, width, height);
      const stencil = blit(context, source, copy, kind, shape) && testStencil(context, copy, shape);
      gl.deleteRenderbuffer(copy.object);
      return stencil && imageOf(stencil, GL.STENCIL_INDEX, GL.UNSIGNED_BYTE, shape);
    }
    const copy = { object: gl.createTexture(), target: GL.TEXTURE_2D, level: 0 };
    gl.bindTexture(GL.TEXTURE_2D, copy.object);
    gl.texStorage2D(GL.TEXTURE_2D, 1, internalformat, width, height);
    const level = { ...shape, ...copy, ...pixelType, compressedUploads: new Map() };
    const image = blit(context, source, copy, kind, shape) && readLevel(context, copy.object, level);
    gl.deleteTexture(copy.object);
    return image;
  });
}

type Attachable = Pick<Attachment, 'object' | 'target' | 'level'>;

const DEPTH_AND_STENCIL: Partial<Record<TexelKind['encoding'], [point: number, mask: number]>> = {
  depth: [GL.DEPTH_ATTACHMENT, GL.DEPTH_BUFFER_BIT],
  stencil: [GL.STENCIL_ATTACHMENT, GL.STENCIL_BUFFER_BIT],
  depthStencil: [GL.DEPTH_STENCIL_ATTACHMENT, GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT],
};

function blit(
  context: TrackedContext,
  from: Attachable,
  to: Attachable,
  kind: TexelKind,
  size: Size,
): true | undefined {
  const { gl } = context;
  const { width, height } = size;
  const [point, mask] = DEPTH_AND_STENCIL[kind.encoding] ?? [GL.COLOR_ATTACHMENT0, GL.COLOR_BUFFER_BIT];
  return preserving(context, [pipelineState], () =>
    withReadFramebuffer(context, () => {
      context.run(attachCall({ ...from, point, layer: 0 }));
      const destination = gl.createFramebuffer();
      gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, destination);
      context.run(attachCall({ ...to, point, layer: 0 }));
      gl.disable(GL.SCISSOR_TEST);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, GL.NEAREST);
      gl.deleteFramebuffer(destination);
      return true as const;
    }),
  );
}
