import { isBytes, isImage, type Image, type Value } from '../../../container/calls.ts';
import { GL } from '../../../container/gl-enums.ts';
import { aspectsOf, channelOf } from '../../../formats/pixel-formats.ts';
import type { Content, ImageView } from '../../../frame/resources.ts';
import type { Rect } from '../../../frame/state.ts';
import type { GlContext, Handlers } from '../context.ts';
import { Rejection, required } from '../errors.ts';
import { clientFormat, compressedCoding, isCompressed, storedFormat } from '../formats.ts';
import { hasShape, setInitialContent, surfaceOf } from '../memory.ts';
import type { ObjectId } from '../objects.ts';
import { surfaceAt } from '../targets.ts';
import { inFormat, lazyImage, lazyPixels, stridesOf } from '../unpack.ts';
import { COMPRESSED_CALLS, checkDecodable } from './compressed.ts';
import { faceOf } from './framebuffers.ts';
import { boundImage, define, defineForFilling, mutableTexture, wholeBox, type Box, type Numbers } from './levels.ts';
import { PIXEL_STORE_CALLS, uploadFromBuffer } from './pixel-store.ts';
import { boundTexture } from './textures.ts';

/** A GL format and type, and the pixels that an upload was given in them. */
type Source = [format: number, type: number, pixels: Value];

function uncompressed(image: ImageView): ImageView {
  if (image.compression) throw new Rejection('the image is compressed');
  return image;
}

function upload(gl: GlContext, target: number, image: ImageView, box: Box, [format, type, data]: Source): void {
  const { z, layers, ...rect } = box;
  const { width, height } = rect;
  const layered = target === GL.TEXTURE_3D || target === GL.TEXTURE_2D_ARRAY;
  const unpack = layered ? gl.unpack : { ...gl.unpack, imageHeight: 0, skipImages: 0 };
  const shape = { format: clientFormat(format, type), width, height, layers };
  if (!isImage(data) && !isBytes(data))
    return uploadFromBuffer(gl, image, box, Number(data), shape, stridesOf(shape, unpack));
  const pixels = isImage(data) ? lazyImage(data, box) : lazyPixels(data, shape, unpack);
  const read = inFormat(pixels, image.format);
  if (gl.call.setup && hasShape(image, { format: image.format, width, height, layers })) {
    setInitialContent(image.storage, { kind: 'bytes', read });
  } else if (width * height * layers > 0) {
    gl.emit({ kind: 'uploadImage', destination: surfaceOf(image, z), rect, layers, read });
  }
}

function texImage(
  gl: GlContext,
  target: number,
  level: number,
  internalFormat: number,
  size: number[],
  source: Source,
) {
  const [width, height, layers = 1] = size;
  const shape = { format: storedFormat(internalFormat, source[1]), width, height, layers };
  if (source[2] === null) {
    define(gl, mutableTexture(gl, target), level, faceOf(target), shape, gl.undefinedContent);
  } else {
    upload(gl, target, defineForFilling(gl, target, level, shape), wholeBox(shape), source);
  }
}

function texSubImage(gl: GlContext, target: number, level: number, box: Box, source: Source): void {
  required(source[2], 'it has no pixels');
  upload(gl, target, uncompressed(boundImage(gl, target, level, box)), box, source);
}

function texStorage(gl: GlContext, target: number, levels: number, internalFormat: number, ...size: number[]): void {
  const texture = mutableTexture(gl, target);
  const [width, height, layers = 1] = size;
  if (Math.min(levels, width, height, layers) < 1) throw new Rejection('the texture would be empty');
  const compressed = isCompressed(internalFormat);
  const coding = compressed ? compressedCoding(internalFormat) : { format: storedFormat(internalFormat) };
  const base = { ...coding, width, height, layers };
  // Set-up repeats every upload to a compressed texture, so what they leave out was never written.
  const content: Content =
    compressed && checkDecodable(gl, target, internalFormat) ? { kind: 'blank' } : gl.undefinedContent;
  for (let level = 0; level < levels; level++) {
    const shape = level === 0 ? base : texture.mipShape(base, level);
    for (let face = 0; face < texture.faces; face++) define(gl, texture, level, face, shape, content);
  }
  texture.fixedLevels = levels;
}

function readSource(gl: GlContext) {
  return required(surfaceAt(gl.readFramebuffer, gl.readFramebuffer.readBuffer), 'there is nothing to read from');
}

function copyTexSubImage(gl: GlContext, target: number, level: number, [x, y, z]: number[], from: Rect): void {
  const to = { ...from, x, y };
  const destination = surfaceOf(uncompressed(boundImage(gl, target, level, { ...to, z, layers: 1 })), z);
  const parts = [{ aspect: 'color', source: readSource(gl), destination } as const];
  gl.emit({ kind: 'copyImage', parts, from, to, scissor: undefined, filter: 'nearest' });
}

/** Depth and stencil may come one after the other. Each then leaves the other's bits zero. */
export function setImageContent(image: ImageView | undefined, content: Image | null): void {
  if (!content) return;
  const { storage, format } = uncompressed(required(image, 'there is no such image'));
  const read = inFormat(lazyImage(content, image!), format);
  const earlier = storage.initial;
  const partial = aspectsOf(format).length > aspectsOf(clientFormat(content.format, content.type)).length;
  if (!partial || earlier.kind !== 'bytes') return setInitialContent(storage, { kind: 'bytes', read });
  const merged = () => {
    const other = earlier.read();
    return read().map((byte, i) => byte | other[i]);
  };
  setInitialContent(storage, { kind: 'bytes', read: merged });
}

export const IMAGE_CALLS: Handlers = {
  ...PIXEL_STORE_CALLS,
  ...COMPRESSED_CALLS,

  texImage2D(gl, ...[target, level, internalFormat, width, height, , ...source]: [...Numbers<6>, ...Source]) {
    texImage(gl, target, level, internalFormat, [width, height], source);
  },
  texImage3D(gl, ...[target, level, internalFormat, width, height, layers, , ...source]: [...Numbers<7>, ...Source]) {
    texImage(gl, target, level, internalFormat, [width, height, layers], source);
  },
  texSubImage2D(gl, ...[target, level, x, y, width, height, ...source]: [...Numbers<6>, ...Source]) {
    texSubImage(gl, target, level, { x, y, z: 0, width, height, layers: 1 }, source);
  },
  texSubImage3D(gl, ...[target, level, x, y, z, width, height, layers, ...source]: [...Numbers<8>, ...Source]) {
    texSubImage(gl, target, level, { x, y, z, width, height, layers }, source);
  },
  texStorage2D: texStorage,
  texStorage3D: texStorage,

  copyTexImage2D(gl, ...[target, level, internalFormat, x, y, width, height]: Numbers<7>) {
    const source = readSource(gl);
    const red = channelOf(source.image.format, 'r');
    const type = red?.kind !== 'float' ? GL.UNSIGNED_BYTE : red.bits === 16 ? GL.HALF_FLOAT : GL.FLOAT;
    const shape = { format: storedFormat(internalFormat, type), width, height };
    // What lies outside the source must come out zero, which only new storage ensures.
    const inside = Math.min(x, y) >= 0 && x + width <= source.image.width && y + height <= source.image.height;
    if (inside) defineForFilling(gl, target, level, shape);
    else define(gl, mutableTexture(gl, target), level, faceOf(target), shape, { kind: 'blank' });
    copyTexSubImage(gl, target, level, [0, 0, 0], { x, y, width, height });
  },
  copyTexSubImage2D(gl, ...[target, level, toX, toY, x, y, width, height]: Numbers<8>) {
    copyTexSubImage(gl, target, level, [toX, toY, 0], { x, y, width, height });
  },
  copyTexSubImage3D(gl, ...[target, level, toX, toY, toZ, x, y, width, height]: Numbers<9>) {
    copyTexSubImage(gl, target, level, [toX, toY, toZ], { x, y, width, height });
  },

  generateMipmap(gl, target: number) {
    const texture = boundTexture(gl, target);
    const { baseLevel, lastLevel } = texture;
    const [base] = required(texture.chain(baseLevel, baseLevel).levels[0], 'its base level is incomplete');
    for (let level = baseLevel + 1; level <= lastLevel; level++) {
      const shape = texture.mipShape(uncompressed(base), level - baseLevel);
      for (let face = 0; face < texture.faces; face++) {
        if (!hasShape(texture.image(level, face), shape)) define(gl, texture, level, face, shape, { kind: 'blank' });
      }
    }
    gl.emit({ kind: 'generateMips', texture: texture.chain(baseLevel, Math.max(lastLevel, baseLevel)) });
  },

  textureContent(gl, id: ObjectId, target: number, level: number, content: Image | null) {
    setImageContent(gl.capture.objects.find('texture', id)?.image(level, faceOf(target)), content);
  },
  renderbufferContent(gl, id: ObjectId, content: Image | null) {
    setImageContent(gl.capture.objects.find('renderbuffer', id)?.image, content);
  },
};
