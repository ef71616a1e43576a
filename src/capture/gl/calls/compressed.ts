import { isBytes, type Bytes, type Value } from '../../../container/calls.ts';
import { corrupt } from '../../../container/capture-error.ts';
import { enumName } from '../../../container/gl-enums.ts';
import { BLOCK_FORMATS } from '../../../formats/block-formats.ts';
import { offsetOf, tightStrides, writeRows } from '../../../formats/image-layout.ts';
import type { Content, ImageView } from '../../../frame/resources.ts';
import type { GlContext, Handlers } from '../context.ts';
import { Rejection } from '../errors.ts';
import { compressedCoding } from '../formats.ts';
import { setInitialContent, surfaceOf } from '../memory.ts';
import { boundImage, defineForFilling, wholeBox, type Box, type Numbers } from './levels.ts';
import { uploadFromBuffer } from './pixel-store.ts';
import { boundTexture } from './textures.ts';

interface Patch {
  readonly box: Box;
  readonly data: Bytes;
}

/** The uploads that make up content from before the capture. */
const patches = new WeakMap<Content, Patch[]>();

/** Whether the format has a decoder. A texture in another keeps its size, so that its draws run, but not its pixels. */
export function checkDecodable(gl: GlContext, target: number, internalFormat: number): boolean {
  if (compressedCoding(internalFormat).compression) return true;
  boundTexture(gl, target).unsupported = `the compressed format ${enumName(internalFormat)}`;
  return false;
}

function upload(gl: GlContext, image: ImageView, box: Box, internalFormat: number, data: Value): void {
  const { compression } = image;
  if (!compression || compression !== compressedCoding(internalFormat).compression) {
    throw new Rejection('the image has another format');
  }
  const { z, layers, ...rect } = box;
  const block = BLOCK_FORMATS[compression];
  if (rect.x % block.width || rect.y % block.height) throw new Rejection('it starts within a block');
  const strides = tightStrides(image, box);
  if (typeof data === 'number') return uploadFromBuffer(gl, image, box, data, image, strides);
  const needed = strides.layerPitch * layers;
  if (!isBytes(data) || data.byteLength !== needed) {
    throw corrupt(`a ${rect.width}×${rect.height} image of ${compression} does not have its ${needed} bytes`);
  }
  if (needed === 0) return;
  if (gl.call.setup) addToInitialContent(image, { box, data });
  else gl.emit({ kind: 'uploadImage', destination: surfaceOf(image, z), rect, layers, read: data.read });
}

function addToInitialContent(image: ImageView, patch: Patch): void {
  const { storage } = image;
  const isWhole = patch.data.byteLength === storage.byteLength;
  if (!isWhole && storage.initial.kind === 'unknown') return;
  const earlier = isWhole ? undefined : patches.get(storage.initial);
  if (earlier) return void earlier.push(patch);
  const list = [patch];
  const content: Content = { kind: 'bytes', read: () => assemble(image, list) };
  patches.set(content, list);
  setInitialContent(storage, content);
}

function assemble(image: ImageView, list: readonly Patch[]): Uint8Array {
  const bytes = new Uint8Array(image.storage.byteLength);
  const strides = tightStrides(image, image);
  for (const { box, data } of list) {
    const { pitch, layerPitch } = tightStrides(image, box);
    const blocks = data.read();
    for (let i = 0; i < box.layers; i++) {
      const start = offsetOf(image, strides, box.x, box.y, box.z + i);
      writeRows(blocks.subarray(i * layerPitch, (i + 1) * layerPitch), pitch, bytes, start, strides.pitch);
    }
  }
  return bytes;
}

function texImage(gl: GlContext, target: number, level: number, internalFormat: number, size: number[], data: Value) {
  const [width, height, layers = 1] = size;
  const image = defineForFilling(gl, target, level, { ...compressedCoding(internalFormat), width, height, layers });
  if (checkDecodable(gl, target, internalFormat)) upload(gl, image, wholeBox(image), internalFormat, data);
}

function texSubImage(gl: GlContext, target: number, level: number, box: Box, internalFormat: number, data: Value) {
  const image = boundImage(gl, target, level, box);
  if (checkDecodable(gl, target, internalFormat)) upload(gl, image, box, internalFormat, data);
}

export const COMPRESSED_CALLS: Handlers = {
  compressedTexImage2D(gl, ...[target, level, internalFormat, width, height, , , data]: [...Numbers<7>, Value]) {
    texImage(gl, target, level, internalFormat, [width, height], data);
  },
  compressedTexImage3D(
    gl,
    ...[target, level, internalFormat, width, height, layers, , , data]: [...Numbers<8>, Value]
  ) {
    texImage(gl, target, level, internalFormat, [width, height, layers], data);
  },
  compressedTexSubImage2D(gl, ...[target, level, x, y, width, height, format, , data]: [...Numbers<8>, Value]) {
    texSubImage(gl, target, level, { x, y, z: 0, width, height, layers: 1 }, format, data);
  },
  compressedTexSubImage3D(
    gl,
    ...[target, level, x, y, z, width, height, layers, format, , data]: [...Numbers<10>, Value]
  ) {
    texSubImage(gl, target, level, { x, y, z, width, height, layers }, format, data);
  },
};
