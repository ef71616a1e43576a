import type { Image } from '../../container/calls.ts';
import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from '../idle/context.ts';
import { boundTo, CUBE_FACES, isLayered, levelOf, type Level } from '../idle/objects.ts';
import type { TextureUpload } from '../idle/uploads.ts';
import { activeUnitState, preserving } from '../snapshot/state.ts';
import { readAttached } from './read-pixels.ts';
import { sampleLevel, testStencil } from './sampling.ts';
import { depthStencilImage, imageFromBytes, imageFromSamples, imageOf, texelKindOf } from './texel-kinds.ts';

/** Whether `readPixels` can usually read a level as it is, with no draw. */
export function isDirectlyReadable(context: TrackedContext, level: Level): boolean {
  const { encoding, format } = texelKindOf(level);
  const renderable: number[] =
    encoding === 'byte' ? [GL.RED, GL.RG, GL.RGB, GL.RGBA] : encoding === 'srgb' ? [GL.RGBA] : [];
  return renderable.includes(format) && (context.isWebGl2 || level.level === 0);
}

/** Undefined when the browser cannot give it back. */
export function readLevel(context: TrackedContext, texture: WebGLTexture, level: Level): Image | undefined {
  if (!context.gl.isTexture(texture)) return undefined;
  const kind = texelKindOf(level);
  const image = { object: texture, target: level.target, level: level.level };
  const bytes = isDirectlyReadable(context, level) && readAttached(context, image, level);
  if (bytes) return imageFromBytes(bytes, kind, level);

  if (kind.encoding === 'stencil') {
    const values = testStencil(context, image, level);
    return values && imageOf(values, GL.STENCIL_INDEX, GL.UNSIGNED_BYTE, level);
  }
  const samples = canBeSampled(context, texture, level) && sampleLevel(context, texture, level, kind);
  if (!samples) return undefined;
  if (kind.encoding !== 'depthStencil' || !context.isWebGl2) return imageFromSamples(samples, kind, level);
  const stencil = testStencil(context, image, level);
  return stencil && depthStencilImage(samples, stencil, level);
}

/** An incomplete texture samples as black, with no error. */
function canBeSampled(context: TrackedContext, texture: WebGLTexture, { target, level, width }: Level): boolean {
  const faces = CUBE_FACES.includes(target) ? CUBE_FACES : [target];
  if (faces.some((face) => face !== target && levelOf(texture, face, level)?.width !== width)) return false;
  if (context.isWebGl2 || level === 0) return true;
  const base = levelOf(texture, target, 0);
  const lastLevel = base ? Math.log2(Math.max(base.width, base.height)) : 0;
  return faces.every((face) => levelOf(texture, face, lastLevel));
}

/**
 * What the GPU made of an image, canvas or video that has just been uploaded. A level that it filled is read as it is,
 * since a video may have moved on. Otherwise the upload is repeated into a texture of the recorder's own, which can be
 * read even while the app's is incomplete, and holds only the part that was written.
 */
export function readUploadedSource(context: TrackedContext, upload: TextureUpload): Image | undefined {
  const { gl } = context;
  const texture = boundTo(context, upload.target);
  const destination = texture && levelOf(texture, upload.target, upload.level);
  if (!texture || !destination) return undefined;
  const { format, type, pixels, size } = upload;
  const [width, height, depth = 1] = size;
  const isWhole = width === destination.width && height === destination.height && depth === destination.depth;
  const direct = isWhole && isDirectlyReadable(context, destination) && readLevel(context, texture, destination);
  if (direct) return direct;
  const target = isLayered(upload.target) ? upload.target : GL.TEXTURE_2D;
  const copy = gl.createTexture();
  const level = { ...destination, target, level: 0, width, height, depth, format, type };
  return preserving(context, [activeUnitState], () => {
    gl.bindTexture(target, copy);
    const name = isLayered(target) ? 'texImage3D' : 'texImage2D';
    const shape = upload.sizedBySource ? [] : [...size, 0];
    context.run([name, target, 0, destination.internalformat, ...shape, format, type, pixels]);
    const image = context.takeOwnErrors() ? undefined : readLevel(context, copy, level);
    gl.deleteTexture(copy);
    return image;
  });
}
