import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import { isLayered, origins, textures } from '../idle/objects.ts';
import { hasDrawBuffers, range } from './state.ts';

export interface Attachment {
  readonly point: number;
  readonly object: WebGLTexture | WebGLRenderbuffer;
  /** `RENDERBUFFER`, a texture's target, or a face of a cube. */
  readonly target: number;
  readonly level: number;
  readonly layer: number;
  /** How many layers from that one, if attached for multiview. */
  readonly views?: number;
}

export type Attachable = Pick<Attachment, 'object' | 'target' | 'level'>;

/** Of the framebuffer bound to `binding`, which must not be the canvas. */
export function attachmentsOf(context: TrackedContext, binding: number): Attachment[] {
  const { gl, isWebGl2 } = context;
  const colors = range(hasDrawBuffers(context) ? gl.getParameter(GL.MAX_COLOR_ATTACHMENTS) : 1);
  const points = [
    ...colors.map((index) => GL.COLOR_ATTACHMENT0 + index),
    GL.DEPTH_ATTACHMENT,
    GL.STENCIL_ATTACHMENT,
    // In WebGL 2 this is only another name for the two above.
    ...(isWebGl2 ? [] : [GL.DEPTH_STENCIL_ATTACHMENT]),
  ];
  return points.flatMap((point): Attachment[] => {
    const get = (name: number) => gl.getFramebufferAttachmentParameter(binding, point, name);
    if (!get(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)) return [];
    const object = get(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    if (origins.get(object)?.kind !== 'texture')
      return [{ point, object, target: GL.RENDERBUFFER, level: 0, layer: 0 }];
    const target =
      get(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE) || (textures.get(object)?.target ?? GL.TEXTURE_2D);
    const image = { point, object, target, level: get(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) };
    const views = context.hasExtension('OVR_multiview2') && get(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_NUM_VIEWS_OVR);
    // A single layer counts as one view.
    if (views > 1) {
      return [{ ...image, layer: get(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_BASE_VIEW_INDEX_OVR), views }];
    }
    return [{ ...image, layer: isLayered(target) ? get(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER) : 0 }];
  });
}

export function attachCall({ point, object, target, level, layer, views }: Attachment): [string, ...unknown[]] {
  if (views) return ['framebufferTextureMultiviewOVR', GL.FRAMEBUFFER, point, object, level, layer, views];
  if (target === GL.RENDERBUFFER) return ['framebufferRenderbuffer', GL.FRAMEBUFFER, point, target, object];
  if (isLayered(target)) return ['framebufferTextureLayer', GL.FRAMEBUFFER, point, object, level, layer];
  return ['framebufferTexture2D', GL.FRAMEBUFFER, point, target, object, level];
}
