import { blankPixels } from '../formats/pixel-codec.ts';
import { PIXEL_FORMATS, aspectsOf, type Pixels } from '../formats/pixel-formats.ts';
import { accessesOf } from '../frame/dependencies.ts';
import type { Capture, Frame } from '../frame/frame.ts';
import type { Storage, TextureView } from '../frame/resources.ts';
import type { Replay } from '../replay/replay.ts';
import type { TextureKind } from '../shader/program.ts';
import { showPixels, type Display, type Image, type Picture } from './display.ts';
import { RequestError, checkIndex } from './errors.ts';
import { describeTexture, textureBytes } from './info.ts';

export interface TextureInfo {
  readonly id: number;
  readonly name: string;
  readonly kind: TextureKind;
  readonly description: string;
  readonly bytes: number;
  /** A cube's `slices` are its faces: +x, -x, +y, -y, +z, -z. Otherwise they are layers. */
  readonly levels: readonly { readonly width: number; readonly height: number; readonly slices: number }[];
  /** The capture does not hold what it contains until this frame first writes to it. */
  readonly unknown: boolean;
  /** Draw contexts of the frame. */
  readonly sampledBy: readonly number[];
  readonly writtenBy: readonly number[];
}

export interface TextureRequest {
  /** A `TextureInfo.id`. */
  readonly texture: number;
  readonly level?: number;
  readonly slice?: number;
  readonly display?: Display;
}

interface Entry {
  readonly id: number;
  readonly view: TextureView;
  readonly sampledBy: number[];
  readonly writtenBy: number[];
  thumbnail?: { readonly lastWrite: number | undefined; readonly picture: Picture };
}

const THUMBNAIL_SIZE = 128;

/** The textures that one frame samples or writes. */
export class TextureIndex {
  private readonly entries = new Map<number, Entry>();
  private readonly byStorage = new Map<Storage, Entry>();

  constructor(
    private readonly capture: Capture,
    private readonly frame: Frame,
  ) {
    for (const entry of capture.resources) {
      if (entry.kind === 'images' && entry.resource.kind === 'texture') this.entryOf(entry.texture);
    }
    const note = (draws: number[] | undefined, draw: number) => draws?.at(-1) !== draw && draws?.push(draw);
    frame.draws.forEach(({ operation, state }, draw) => {
      if (operation.kind !== 'draw') return;
      for (const { texture } of state.textures) note(texture && this.entryOf(texture)?.sampledBy, draw);
    });
    frame.draws.forEach((context, draw) => {
      for (const storage of accessesOf(context).writes) note(this.byStorage.get(storage)?.writtenBy, draw);
    });
  }

  list(): TextureInfo[] {
    const used = [...this.entries.values()].filter((entry) => entry.sampledBy.length + entry.writtenBy.length > 0);
    return used.map(({ id, view, sampledBy, writtenBy }) => ({
      id,
      name: view.resource.name,
      kind: view.kind,
      description: describeTexture(view),
      bytes: textureBytes(view),
      levels: view.levels.map((faces) => {
        const [{ width, height, layers }] = faces;
        return { width, height, slices: faces.length * layers };
      }),
      unknown: this.startsUnknown(view.levels[0][0].storage),
      sampledBy,
      writtenBy,
    }));
  }

  idOf(view: TextureView): number | undefined {
    return this.entryOf(view)?.id;
  }

  read(replay: Replay, { texture, level = 0, slice = 0, display }: TextureRequest): Image {
    const { levels, resource } = this.find(texture).view;
    const faces = levels[checkIndex(level, levels.length, 'level', resource.name)];
    checkIndex(slice, faces.length * faces[0].layers, 'slice', `level ${level} of ${resource.name}`);
    const surface = faces.length > 1 ? { image: faces[slice], layer: 0 } : { image: faces[0], layer: slice };
    const { format } = surface.image;
    return showPixels(replay.readSurface(surface, aspectsOf(format)[0]), display, format);
  }

  /** `seek` brings the replay to `draw`. It is not called if the texture is as it was for the last thumbnail. */
  async thumbnail(texture: number, draw: number, seek: () => Promise<Replay>): Promise<Picture> {
    const entry = this.find(texture);
    const lastWrite = entry.writtenBy.findLast((writer) => writer <= draw);
    if (!entry.thumbnail || entry.thumbnail.lastWrite !== lastWrite) {
      // The small levels of a texture that the frame writes may be stale.
      const levels = entry.view.levels.slice(0, entry.writtenBy.length > 0 ? 1 : undefined).map((faces) => faces[0]);
      const image = levels.findLast(({ width, height }) => Math.max(width, height) >= THUMBNAIL_SIZE) ?? levels[0];
      const pixels = (await seek()).readSurface({ image, layer: 0 }, aspectsOf(image.format)[0]);
      const { width, height, rgba } = showPixels(shrink(pixels), {}, image.format);
      entry.thumbnail = { lastWrite, picture: { width, height, rgba } };
    }
    return structuredClone(entry.thumbnail.picture);
  }

  private startsUnknown(storage: Storage): boolean {
    if (storage.initial.kind !== 'unknown') return false;
    const earlier = this.capture.frames.slice(0, this.capture.frames.indexOf(this.frame));
    return !earlier.some(({ draws }) => draws.some((context) => accessesOf(context).writes.includes(storage)));
  }

  private find(id: number): Entry {
    const entry = this.entries.get(id);
    if (!entry) throw new RequestError(`This frame has no texture with the id ${id}.`);
    return entry;
  }

  /** Views that start at another level are the same texture; one that was given a new size is another. */
  private entryOf(view: TextureView): Entry | undefined {
    const storage = view.levels.at(0)?.at(0)?.storage;
    if (!storage) return undefined;
    let entry = this.byStorage.get(storage);
    if (!entry) {
      entry = { id: storage.id, view, sampledBy: [], writtenBy: [] };
      this.entries.set(entry.id, entry);
      for (const image of view.levels.flat()) this.byStorage.set(image.storage, entry);
    }
    return entry;
  }
}

function shrink(pixels: Pixels): Pixels {
  const step = Math.ceil(Math.max(pixels.width, pixels.height, 1) / THUMBNAIL_SIZE);
  const small = blankPixels(pixels.format, Math.ceil(pixels.width / step), Math.ceil(pixels.height / step));
  const size = PIXEL_FORMATS[pixels.format].bytes;
  for (let y = 0, out = 0; y < small.height; y++) {
    for (let x = 0; x < small.width; x++) {
      const start = (y * pixels.width + x) * step * size;
      for (let i = start; i < start + size; i++) small.bytes[out++] = pixels.bytes[i];
    }
  }
  return small;
}
