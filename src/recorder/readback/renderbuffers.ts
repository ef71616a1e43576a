import type { Image } from '../../container/calls.ts';
import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import { isLayered, renderbuffers, type Level, type RenderbufferShape } from '../idle/objects.ts';
import { preserving, renderbufferBinding } from '../snapshot/state.ts';
import { readByBlit } from './blit.ts';
import { readAttached, type Holder, type Source } from './read-pixels.ts';
import { imageFromBytes, texelKindOf } from './texel-kinds.ts';
import { isDirectlyReadable } from './textures.ts';

/** Undefined for one that has no storage. */
export function describeRenderbuffer(
  context: TrackedContext,
  renderbuffer: WebGLRenderbuffer,
): RenderbufferShape | undefined {
  const { gl } = context;
  const asked = renderbuffers.get(renderbuffer);
  if (!asked?.width) return undefined;
  if (asked.samples === 0 || !gl.isRenderbuffer(renderbuffer)) return asked;
  // The browser may have given more samples than were asked for.
  return preserving(context, [renderbufferBinding], () => {
    gl.bindRenderbuffer(GL.RENDERBUFFER, renderbuffer);
    return { ...asked, samples: gl.getRenderbufferParameter(GL.RENDERBUFFER, GL.RENDERBUFFER_SAMPLES) };
  });
}

/** One value a pixel. Undefined when the browser cannot give it back, as with depth in WebGL 1. */
export function readRenderbuffer(
  context: TrackedContext,
  renderbuffer: WebGLRenderbuffer,
  holder: Holder | undefined,
): Image | undefined {
  const shape = describeRenderbuffer(context, renderbuffer);
  const isLive = context.gl.isRenderbuffer(renderbuffer);
  const source: Source | undefined = isLive ? { object: renderbuffer, target: GL.RENDERBUFFER, level: 0 } : holder;
  if (!shape || !source) return undefined;
  const internalformat = shape.internalformat === GL.DEPTH_STENCIL ? GL.DEPTH24_STENCIL8 : shape.internalformat;
  if (context.isWebGl2) return readByBlit(context, source, internalformat, shape);
  const kind = texelKindOf({ internalformat, format: GL.RGBA, type: GL.UNSIGNED_BYTE });
  const bytes = (kind.encoding === 'byte' || kind.encoding === 'srgb') && readAttached(context, source, shape);
  return bytes ? imageFromBytes(bytes, kind, shape) : undefined;
}

/** A deleted texture is as good as a renderbuffer: it can be reached only through a framebuffer that holds it. */
export function readDeletedLevel(context: TrackedContext, level: Level, holder: Holder): Image | undefined {
  if (isLayered(level.target)) return undefined;
  const bytes = isDirectlyReadable(context, level) && readAttached(context, holder, level);
  if (bytes) return imageFromBytes(bytes, texelKindOf(level), level);
  return context.isWebGl2 ? readByBlit(context, holder, level.internalformat, level) : undefined;
}
