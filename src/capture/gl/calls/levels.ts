import type { Content, ImageView } from '../../../frame/resources.ts';
import type { Rect } from '../../../frame/state.ts';
import type { GlContext } from '../context.ts';
import { Rejection, checkSize, required } from '../errors.ts';
import { hasShape, type ImageShape } from '../memory.ts';
import type { GlTexture } from '../texture.ts';
import { faceOf } from './framebuffers.ts';
import { boundTexture } from './textures.ts';

/* Making and finding the images of the bound texture, for the calls that fill them. */

const MOST_LEVELS = 32;

export type Numbers<Count extends number, Items extends number[] = []> = Items['length'] extends Count
  ? Items
  : Numbers<Count, [...Items, number]>;

/** The start and size of a part of an image. */
export interface Box extends Rect {
  readonly z: number;
  readonly layers: number;
}

export function wholeBox({ width, height, layers = 1 }: ImageShape): Box {
  return { x: 0, y: 0, z: 0, width, height, layers };
}

export function define(
  gl: GlContext,
  texture: GlTexture,
  level: number,
  face: number,
  shape: ImageShape,
  content: Content,
) {
  checkSize('a mip level', level, MOST_LEVELS);
  const image = gl.capture.memory.image(texture.resource, shape, content);
  texture.setImage(level, face, image);
  return image;
}

/** For a call that gives the texture a new format. */
export function mutableTexture(gl: GlContext, target: number): GlTexture {
  const texture = boundTexture(gl, target);
  if (texture.fixedLevels !== undefined) throw new Rejection('the texture is immutable');
  texture.unsupported = undefined;
  return texture;
}

/** An image that is about to be filled keeps its storage if it can. */
export function defineForFilling(gl: GlContext, target: number, level: number, shape: ImageShape): ImageView {
  const texture = mutableTexture(gl, target);
  const old = texture.image(level, faceOf(target));
  return old && hasShape(old, shape) ? old : define(gl, texture, level, faceOf(target), shape, { kind: 'blank' });
}

export function boundImage(
  gl: GlContext,
  target: number,
  level: number,
  { x, y, z, width, height, layers }: Box,
): ImageView {
  const image = required(boundTexture(gl, target).image(level, faceOf(target)), 'that level has no image');
  const inside = x + width <= image.width && y + height <= image.height && z + layers <= image.layers;
  if (!inside || Math.min(x, y, z, width, height, layers) < 0) throw new Rejection('it reaches outside the image');
  return image;
}
