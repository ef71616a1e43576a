import { bytesOf, type Value } from '../../container/calls.ts';
import { GL } from '../../container/gl-enums.ts';
import type { TrackedContext } from './context.ts';
import { boundTo, CUBE_FACES, textures, textureTargetOf, type Level, type TextureRecord } from './objects.ts';
import { compressedUploadArguments, isImageSource, parseTextureUpload, toInt, urlOfSource } from './uploads.ts';

type Shape = Omit<Level, 'compressedUploads'>;
type Update = (record: TextureRecord, args: readonly unknown[], name: string, context: TrackedContext) => void;

const ANY_PIXELS = { format: GL.RGBA, type: GL.UNSIGNED_BYTE };

function define(record: TextureRecord, shape: Shape): Level {
  const level = { ...shape, compressedUploads: new Map() };
  record.levels = record.levels.filter((each) => each.target !== shape.target || each.level !== shape.level);
  record.levels.push(level);
  return level;
}

function defineMips(record: TextureRecord, base: Shape, lastLevel: number): void {
  const halve = (size: number) => Math.max(1, size >> 1);
  const hasDepth = record.target === GL.TEXTURE_3D;
  for (
    let shape = base;
    shape.level < lastLevel && Math.max(shape.width, shape.height, hasDepth ? shape.depth : 1) > 1;
  ) {
    const depth = hasDepth ? halve(shape.depth) : shape.depth;
    shape = { ...shape, level: shape.level + 1, width: halve(shape.width), height: halve(shape.height), depth };
    define(record, shape);
  }
}

const texImage: Update = (record, args, name) => {
  const { target, level, place, size, format, type, pixels } = parseTextureUpload(name, args);
  if (isImageSource(pixels)) record.url = urlOfSource(pixels);
  if (name.includes('Sub') || record.storage) return;
  const [width, height, depth = 1] = size;
  define(record, { target, level, internalformat: place[0], width, height, depth, format, type });
};

const texStorage: Update = (record, args, name) => {
  if (record.storage) return;
  const numbers = args.slice(0, name.endsWith('3D') ? 6 : 5).map(toInt);
  const [target, levels, internalformat, width, height, depth = 1] = numbers;
  record.storage = [name, ...numbers];
  record.levels = [];
  for (const face of target === GL.TEXTURE_CUBE_MAP ? CUBE_FACES : [target]) {
    const base = define(record, { target: face, level: 0, internalformat, width, height, depth, ...ANY_PIXELS });
    defineMips(record, base, levels - 1);
  }
};

const copyTexImage2D: Update = (record, args) => {
  if (record.storage) return;
  const [target, level, internalformat, , , width, height] = args.map(toInt);
  const isUnsized = internalformat >= GL.ALPHA && internalformat <= GL.LUMINANCE_ALPHA;
  const format = isUnsized ? internalformat : GL.RGBA;
  define(record, { target, level, internalformat, width, height, depth: 1, format, type: GL.UNSIGNED_BYTE });
};

/** Data from a pixel buffer is fetched now, as the buffer may hold something else by the time of a capture. */
function withCompressedData({ gl }: TrackedContext, name: string, args: readonly unknown[]): Value[] {
  const values = compressedUploadArguments(name, args);
  const [byteLength, offset] = values.slice(-2);
  if (typeof offset !== 'number') return values;
  const data = new Uint8Array(Number(byteLength));
  gl.getBufferSubData(GL.PIXEL_UNPACK_BUFFER, offset, data);
  return values.with(-1, bytesOf(data));
}

const compressedTexImage: Update = (record, args, name, context) => {
  if (record.storage) return;
  const values = withCompressedData(context, name, args);
  const [target, level, internalformat, width, height, depth] = values.map(toInt);
  const shape = { target, level, internalformat, width, height, depth: name.endsWith('3D') ? depth : 1 };
  define(record, { ...shape, ...ANY_PIXELS }).compressedUploads.set('whole', [name, ...values]);
};

const compressedTexSubImage: Update = (record, args, name, context) => {
  const values = withCompressedData(context, name, args);
  const level = record.levels.find((each) => each.target === values[0] && each.level === values[1]);
  const region = values.slice(2, -2).join();
  // Deleting first moves it behind the uploads that it overlaps.
  level?.compressedUploads.delete(region);
  level?.compressedUploads.set(region, [name, ...values]);
};

const generateMipmap: Update = (record) => {
  if (record.storage) return;
  for (const base of record.levels.filter(({ level }) => level === record.baseLevel)) {
    defineMips(record, base, record.maxLevel);
  }
};

const texParameter: Update = (record, [, name, value], _, { isWebGl2 }) => {
  if (!isWebGl2 || toInt(value) < 0) return;
  if (name === GL.TEXTURE_BASE_LEVEL) record.baseLevel = toInt(value);
  if (name === GL.TEXTURE_MAX_LEVEL) record.maxLevel = toInt(value);
};

export const TEXTURE_UPDATES: Readonly<Record<string, Update>> = {
  texImage2D: texImage,
  texImage3D: texImage,
  texSubImage2D: texImage,
  texSubImage3D: texImage,
  texStorage2D: texStorage,
  texStorage3D: texStorage,
  copyTexImage2D,
  compressedTexImage2D: compressedTexImage,
  compressedTexImage3D: compressedTexImage,
  compressedTexSubImage2D: compressedTexSubImage,
  compressedTexSubImage3D: compressedTexSubImage,
  generateMipmap,
  texParameteri: texParameter,
  texParameterf: texParameter,
};

const collected = new FinalizationRegistry<() => void>((forget) => forget());

/** The record of the texture that a call's target names. */
export function boundTextureRecord(context: TrackedContext, target: number): TextureRecord | undefined {
  const texture = boundTo(context, target);
  if (!texture) return undefined;
  if (!textures.has(texture)) {
    textures.set(texture, { target: textureTargetOf(target), levels: [], baseLevel: 0, maxLevel: 1000 });
    const reference = new WeakRef(texture);
    context.textures.add(reference);
    collected.register(texture, context.textures.delete.bind(context.textures, reference));
  }
  return textures.get(texture);
}
