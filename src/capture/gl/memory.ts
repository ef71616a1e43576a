import { formatName, tightStrides, type Coding, type Size } from '../../formats/image-layout.ts';
import type { BufferView, Content, ImageView, Resource, Storage, StorageId, Surface } from '../../frame/resources.ts';
import { checkSize } from './errors.ts';

const LARGEST_STORAGE = 2 ** 32;
const LARGEST_SIDE = 2 ** 16;

/** While a capture is being read, a later call may still give a resource its name and a storage its contents. */
export type Draft<Type> = { -readonly [Field in keyof Type]: Type[Field] };

export interface ImageShape extends Coding, Size {
  readonly layers?: number;
  readonly samples?: 1 | 4;
}

/** Gives each buffer, and each level and face of a texture, a storage of its own. */
export class Memory {
  private storages = 0;

  buffer(owner: Resource, byteLength: number, initial: Content): BufferView {
    return { storage: this.storage(owner, byteLength, initial), offset: 0, byteLength };
  }

  image(owner: Resource, shape: ImageShape, initial: Content): ImageView {
    const { format, compression, width, height, layers = 1, samples = 1 } = shape;
    checkSize(`the width of ${owner.name}`, width, LARGEST_SIDE);
    checkSize(`the height of ${owner.name}`, height, LARGEST_SIDE);
    checkSize(`the depth of ${owner.name}`, layers, LARGEST_SIDE);
    const { pitch, layerPitch } = tightStrides(shape, shape);
    const storage = this.storage(owner, layerPitch * layers, initial);
    return { storage, offset: 0, pitch, format, compression, width, height, layers, samples };
  }

  private storage(owner: Resource, byteLength: number, initial: Content): Storage {
    checkSize(`the size of ${owner.name} in bytes`, byteLength, LARGEST_STORAGE);
    return { id: this.storages++ as StorageId, owner, byteLength, initial };
  }
}

export function setInitialContent(storage: Storage, initial: Content): void {
  (storage as Draft<Storage>).initial = initial;
}

export function hasShape(image: ImageView | undefined, shape: ImageShape): boolean {
  const { width, height, layers = 1 } = shape;
  return (
    image?.width === width &&
    image.height === height &&
    image.layers === layers &&
    formatName(image) === formatName(shape)
  );
}

const surfaces = new WeakMap<ImageView, Surface[]>();

/** The same object for the same layer. */
export function surfaceOf(image: ImageView, layer = 0): Surface {
  let layers = surfaces.get(image);
  if (!layers) surfaces.set(image, (layers = []));
  return (layers[layer] ??= { image, layer });
}

/** Cut to what the buffer has. */
export function bufferRange({ storage }: BufferView, offset: number, byteLength = Infinity): BufferView {
  const start = Math.min(Math.max(offset, 0), storage.byteLength);
  return { storage, offset: start, byteLength: Math.max(Math.min(byteLength, storage.byteLength - start), 0) };
}
