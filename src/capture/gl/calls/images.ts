import { isBytes, isImage, type Image, type Value } from '../../../container/calls.ts';
import { GL, enumName } from '../../../container/gl-enums.ts';
import { aspectsOf, channelOf } from '../../../formats/pixel-formats.ts';
import type { Content, ImageView } from '../../../frame/resources.ts';
import type { Rect } from '../../../frame/state.ts';
import type { GlContext, Handlers } from '../context.ts';
import { Rejection, checkSize, required } from '../errors.ts';
import { clientFormat, isCompressed, storedFormat } from '../formats.ts';
import { stateKey } from '../keys.ts';
import { hasShape, setInitialContent, surfaceOf, type ImageShape } from '../memory.ts';
import type { ObjectId } from '../objects.ts';
import { patched } from '../sharing.ts';
import { surfaceAt } from '../targets.ts';
import type { GlTexture } from '../texture.ts';
import { inFormat, lazyImage, lazyPixels, type UnpackState } from '../unpack.ts';
import { faceOf } from './framebuffers.ts';
import { boundTexture } from './textures.ts';

const MOST_LEVELS = 32;

/** The start and size of a part of an image. */
interface Box extends Rect {
  readonly z: number;
  readonly layers: number;
}

/** A GL format and type, and the pixels that an upload was given in them. */
type Source = [format: number, type: number, pixels: Value];

function define(gl: GlContext, texture: GlTexture, level: number, face: number, shape: ImageShape, content: Content) {
  checkSize('a mip level', level, MOST_LEVELS);
  const image = gl.capture.memory.image(texture.resource, shape, content);
  texture.setImage(level, face, image);
  return image;
}

function mutableTexture(gl: GlContext, target: number): GlTexture {
  const texture = boundTexture(gl, target);
  if (texture.fixedLevels !== undefined) throw new Rejection('the texture is immutable');
  return texture;
}

/** An image that is about to be filled keeps its storage if it can. */
function defineForFilling(gl: GlContext, target: number, level: number, shape: ImageShape): ImageView {
  const texture = mutableTexture(gl, target);
  const old = texture.image(level, faceOf(target));
  texture.unsupported = undefined;
  return old && hasShape(old, shape) ? old : define(gl, texture, level, faceOf(target), shape, { kind: 'blank' });
}

function boundImage(gl: GlContext, target: number, level: number, { x, y, z, width, height, layers }: Box): ImageView {
  const image = required(boundTexture(gl, target).image(level, faceOf(target)), 'that level has no image');
  const inside = x + width <= image.width && y + height <= image.height && z + layers <= image.layers;
  if (!inside || Math.min(x, y, z, width, height, layers) < 0) throw new Rejection('it reaches outside the image');
  return image;
}

function upload(gl: GlContext, target: number, image: ImageView, box: Box, [format, type, data]: Source): void {
  const { z, layers, ...rect } = box;
  const { width, height } = rect;
  if (!isImage(data) && !isBytes(data)) {
    return gl.emit({
      kind: 'unsupported',
      reason: 'Uploads from a pixel buffer are not replayed.',
      writes: [image.storage],
    });
  }
  const layered = target === GL.TEXTURE_3D || target === GL.TEXTURE_2D_ARRAY;
  const unpack = layered ? gl.unpack : { ...gl.unpack, imageHeight: 0, skipImages: 0 };
  const pixels = isImage(data)
    ? lazyImage(data, box)
    : lazyPixels(data, { format: clientFormat(format, type), width, height, layers }, unpack);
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
    const texture = mutableTexture(gl, target);
    texture.unsupported = undefined;
    define(gl, texture, level, faceOf(target), shape, gl.undefinedContent);
  } else {
    upload(gl, target, defineForFilling(gl, target, level, shape), { x: 0, y: 0, z: 0, width, height, layers }, source);
  }
}

function texSubImage(gl: GlContext, target: number, level: number, box: Box, source: Source): void {
  required(source[2], 'it has no pixels');
  upload(gl, target, boundImage(gl, target, level, box), box, source);
}

/** A compressed texture keeps its size, so that it is complete and its draws run, but not its pixels. */
function formatFor(texture: GlTexture, internalFormat: number) {
  if (!isCompressed(internalFormat)) return storedFormat(internalFormat);
  texture.unsupported = `the compressed format ${enumName(internalFormat)}`;
  return 'rgba8';
}

function texStorage(gl: GlContext, target: number, levels: number, internalFormat: number, ...size: number[]): void {
  const texture = mutableTexture(gl, target);
  const [width, height, layers = 1] = size;
  if (Math.min(levels, width, height, layers) < 1) throw new Rejection('the texture would be empty');
  const base = { format: formatFor(texture, internalFormat), width, height, layers };
  const content: Content = texture.unsupported ? { kind: 'unknown' } : gl.undefinedContent;
  for (let level = 0; level < levels; level++) {
    const shape = level === 0 ? base : texture.mipShape(base, level);
    for (let face = 0; face < texture.faces; face++) define(gl, texture, level, face, shape, content);
  }
  texture.fixedLevels = levels;
}

function compressedTexImage(gl: GlContext, target: number, level: number, internalFormat: number, size: number[]) {
  const texture = mutableTexture(gl, target);
  const [width, height, layers = 1] = size;
  const shape = { format: formatFor(texture, internalFormat), width, height, layers };
  define(gl, texture, level, faceOf(target), shape, { kind: 'unknown' });
  compressedTexSubImage(gl, target, level);
}

function compressedTexSubImage(gl: GlContext, target: number, level: number): void {
  const { storage } = required(boundTexture(gl, target).image(level, faceOf(target)), 'that level has no image');
  gl.emit({ kind: 'unsupported', reason: 'Compressed textures are not decoded.', writes: [storage] });
}

function readSource(gl: GlContext) {
  return required(surfaceAt(gl.readFramebuffer, gl.readFramebuffer.readBuffer), 'there is nothing to read from');
}

function copyTexSubImage(gl: GlContext, target: number, level: number, [x, y, z]: number[], from: Rect): void {
  const to = { ...from, x, y };
  const destination = surfaceOf(boundImage(gl, target, level, { ...to, z, layers: 1 }), z);
  const parts = [{ aspect: 'color', source: readSource(gl), destination } as const];
  gl.emit({ kind: 'copyImage', parts, from, to, scissor: undefined, filter: 'nearest' });
}

/** Depth and stencil may come one after the other. Each then leaves the other's bits zero. */
export function setImageContent(image: ImageView | undefined, content: Image | null): void {
  if (!content) return;
  const { storage, format } = required(image, 'there is no such image');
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

const UNPACK_FIELDS: Record<number, keyof UnpackState | undefined> = {
  [GL.UNPACK_ALIGNMENT]: 'alignment',
  [GL.UNPACK_ROW_LENGTH]: 'rowLength',
  [GL.UNPACK_IMAGE_HEIGHT]: 'imageHeight',
  [GL.UNPACK_SKIP_PIXELS]: 'skipPixels',
  [GL.UNPACK_SKIP_ROWS]: 'skipRows',
  [GL.UNPACK_SKIP_IMAGES]: 'skipImages',
  [GL.UNPACK_FLIP_Y_WEBGL]: 'flipY',
  [GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL]: 'premultiply',
};

type Numbers<Count extends number, Items extends number[] = []> = Items['length'] extends Count
  ? Items
  : Numbers<Count, [...Items, number]>;

export const IMAGE_CALLS: Handlers = {
  pixelStorei(gl, name: number, value: number) {
    const key = stateKey('option', name & 0xffff);
    const field = UNPACK_FIELDS[name];
    if (!field) return gl.setOther(key, value);
    if (!(value >= 0) || !Number.isInteger(value) || (field === 'alignment' && ![1, 2, 4, 8].includes(value))) {
      throw new Rejection(`${value} is not allowed here`);
    }
    const unpack = patched(gl.unpack, { [field]: typeof gl.unpack[field] === 'boolean' ? value !== 0 : value });
    gl.sets(key, unpack !== gl.unpack);
    gl.unpack = unpack;
  },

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

  compressedTexImage2D(gl, ...[target, level, internalFormat, width, height]: Numbers<5>) {
    compressedTexImage(gl, target, level, internalFormat, [width, height]);
  },
  compressedTexImage3D(gl, ...[target, level, internalFormat, width, height, layers]: Numbers<6>) {
    compressedTexImage(gl, target, level, internalFormat, [width, height, layers]);
  },
  compressedTexSubImage2D: compressedTexSubImage,
  compressedTexSubImage3D: compressedTexSubImage,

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
      const shape = texture.mipShape(base, level - baseLevel);
      for (let face = 0; face < texture.faces; face++) {
        if (!hasShape(texture.image(level, face), shape)) define(gl, texture, level, face, shape, { kind: 'blank' });
      }
    }
    gl.emit({ kind: 'generateMips', texture: texture.view(gl.device.gles2) });
  },

  textureContent(gl, id: ObjectId, target: number, level: number, content: Image | null) {
    setImageContent(gl.capture.objects.find('texture', id)?.image(level, faceOf(target)), content);
  },
  renderbufferContent(gl, id: ObjectId, content: Image | null) {
    setImageContent(gl.capture.objects.find('renderbuffer', id)?.image, content);
  },
};
