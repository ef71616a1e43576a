import { GL } from '../../container/gl-enums.ts';
import { channelOf } from '../../formats/pixel-formats.ts';
import type { Surface } from '../../frame/resources.ts';
import type { Targets } from '../../frame/state.ts';
import { surfaceOf } from './memory.ts';
import { GlRenderbuffer, type Attachment, type GlFramebuffer } from './objects.ts';
import { shared, sharedList } from './sharing.ts';

function attachedSurface({ object, level, face, layer, views = 1 }: Attachment): Surface | undefined {
  const image = object instanceof GlRenderbuffer ? object.image : object.image(level, face);
  return image && layer + views <= image.layers && image.width > 0 && image.height > 0
    ? surfaceOf(image, layer)
    : undefined;
}

export function surfaceAt(framebuffer: GlFramebuffer, point: number): Surface | undefined {
  const attachment = framebuffer.attachments.get(point);
  return attachment && attachedSurface(attachment);
}

export function depthOrStencil(framebuffer: GlFramebuffer, aspect: 'depth' | 'stencil'): Surface | undefined {
  const point = aspect === 'depth' ? GL.DEPTH_ATTACHMENT : GL.STENCIL_ATTACHMENT;
  const surface = surfaceAt(framebuffer, point) ?? surfaceAt(framebuffer, GL.DEPTH_STENCIL_ATTACHMENT);
  return surface && channelOf(surface.image.format, aspect) ? surface : undefined;
}

/** Undefined when nothing is attached, an attachment has no image, or their samples or views differ. */
export function targetsOf(framebuffer: GlFramebuffer): Targets | undefined {
  let width = Infinity;
  let height = Infinity;
  let samples: 1 | 4 | undefined;
  let views: number | undefined;
  for (const attachment of framebuffer.attachments.values()) {
    if ((attachment.views ?? 1) !== (views ??= attachment.views ?? 1)) return undefined;
    const image = attachedSurface(attachment)?.image;
    if (!image || image.samples !== (samples ??= image.samples)) return undefined;
    width = Math.min(width, image.width);
    height = Math.min(height, image.height);
  }
  if (!samples || !views) return undefined;

  const colors = framebuffer.drawBuffers.map((point) => surfaceAt(framebuffer, point));
  while (colors.length > 0 && !colors.at(-1)) colors.pop();
  const { resource, lastTargets } = framebuffer;
  return (framebuffer.lastTargets = shared(lastTargets, {
    resource,
    width,
    height,
    samples,
    views,
    colors: sharedList(lastTargets?.colors, colors),
    depth: depthOrStencil(framebuffer, 'depth'),
    stencil: depthOrStencil(framebuffer, 'stencil'),
  }));
}
