import { offsetOf, readLayer, rowsOf, tightStrides, writeRows } from '../../formats/image-layout.ts';
import { convertPixels } from '../../formats/pixel-codec.ts';
import { aspectsOf, type Aspect, type Pixels } from '../../formats/pixel-formats.ts';
import type {
  CopyBuffer,
  CopyBufferToImage,
  CopyImage,
  CopyImageToBuffer,
  GenerateMips,
  Operation,
  UploadBuffer,
  UploadImage,
} from '../../frame/operations.ts';
import type { BufferView, Surface } from '../../frame/resources.ts';
import type { Rect } from '../../frame/state.ts';
import { PHASE } from './jobs/job-board.ts';
import { copyModule, type CopyVariant } from './kernels/copy.ts';
import type { Machine } from './machine.ts';
import { COPY, COPY_ROWS, LEVEL } from './memory/records.ts';
import { Plane } from './plane.ts';
import { intersect, wholeOf } from './rects.ts';
import type { Residency } from './residency.ts';

/** Uploads are inflated from the file when first run. This much is kept for the next time. */
const KEPT_UPLOAD_BYTES = 256 << 20;

interface Side {
  readonly plane: Plane;
  /** A source may lie between two layers. */
  readonly layer: number;
  readonly rect: Rect;
}

/** The operations that move data without a program, and reading it back. */
export class Transfers {
  private readonly records: number;
  private readonly uploads = new Map<UploadBuffer | UploadImage, Uint8Array>();
  private uploadBytes = 0;

  constructor(
    private readonly machine: Machine,
    private readonly residency: Residency,
  ) {
    this.records = machine.heap.allocate(COPY.bytes + 2 * LEVEL.bytes);
  }

  /** The other kinds of operation change no memory. */
  perform(operation: Operation): void {
    switch (operation.kind) {
      case 'copyImage':
        return this.copyImage(operation);
      case 'copyBuffer':
        return this.copyBuffer(operation);
      case 'copyBufferToImage':
        return this.copyBufferToImage(operation);
      case 'copyImageToBuffer':
        return this.copyImageToBuffer(operation);
      case 'uploadBuffer':
        return this.uploadBuffer(operation);
      case 'uploadImage':
        return this.uploadImage(operation);
      case 'generateMips':
        return this.generateMips(operation);
    }
  }

  private uploadBuffer(upload: UploadBuffer): void {
    const content = this.contentOf(upload).subarray(0, upload.destination.byteLength);
    const address = this.changeBuffer(upload.destination);
    this.machine.views.u8.set(content, address);
  }

  private copyBuffer({ source, destination }: CopyBuffer): void {
    const from = this.residency.buffer(source.storage).address + source.offset;
    const to = this.changeBuffer(destination);
    this.machine.views.u8.copyWithin(to, from, from + Math.min(source.byteLength, destination.byteLength));
  }

  private uploadImage(upload: UploadImage): void {
    const { destination, rect } = upload;
    const strides = tightStrides(destination.image, rect);
    const content = this.contentOf(upload);
    this.writeLayers(upload, (layer) => readLayer(content, destination.image, strides, rect, layer));
  }

  private copyBufferToImage(copy: CopyBufferToImage): void {
    const { source, rect } = copy;
    const content = this.readBuffer(source.buffer);
    this.writeLayers(copy, (layer) => readLayer(content, source, source, rect, layer));
  }

  private writeLayers(
    { destination, rect, layers }: UploadImage | CopyBufferToImage,
    read: (layer: number) => Pixels,
  ): void {
    const { image, layer } = destination;
    for (let i = 0; i < layers; i++) {
      const pixels = convertPixels(read(i), image.format);
      for (const aspect of aspectsOf(image.format)) {
        const plane = this.residency.plane(image, aspect);
        plane.write(pixels, rect.x, rect.y, layer + i);
        plane.changePixels(layer + i, rect);
      }
    }
  }

  private copyImageToBuffer({ source, rect, destination }: CopyImageToBuffer): void {
    const area = intersect(rect, wholeOf(source.image));
    if (!(area.width > 0 && area.height > 0)) return;
    const { bytes } = convertPixels(this.readSurface(source, 'color', undefined, area), destination.format);
    const start =
      this.changeBuffer(destination.buffer) + offsetOf(destination, destination, area.x - rect.x, area.y - rect.y);
    writeRows(bytes, rowsOf(destination, area).rowBytes, this.machine.views.u8, start, destination.pitch);
  }

  private copyImage({ parts, from, to, scissor, filter }: CopyImage): void {
    for (const { aspect, source, destination } of parts) {
      const side = ({ image, layer }: Surface, rect: Rect): Side => ({
        plane: this.residency.plane(image, aspect),
        layer,
        rect,
      });
      const read = side(source, from);
      this.copy(read, side(destination, to), filter, samplesToAverage(read.plane, aspect), scissor);
    }
  }

  private generateMips({ texture: { levels, kind } }: GenerateMips): void {
    for (let level = 1; level < levels.length; level++) {
      levels[level].forEach((image, face) => {
        const finer = this.residency.plane(levels[level - 1][face], 'color');
        const plane = this.residency.plane(image, 'color');
        const slices = kind === '3d' && finer.extent.layers > 1 ? 2 : 1;
        for (let layer = 0; layer < image.layers; layer++) {
          const middle = ((layer + 0.5) * finer.extent.layers) / image.layers - 0.5;
          const source = { plane: finer, layer: middle, rect: wholeOf(finer.extent) };
          this.copy(source, { plane, layer, rect: wholeOf(image) }, 'linear', slices);
        }
      });
    }
  }

  readBuffer({ storage, offset, byteLength }: BufferView): Uint8Array {
    const { address } = this.residency.buffer(storage);
    return this.machine.views.u8.slice(address + offset, address + Math.min(offset + byteLength, storage.byteLength));
  }

  readSurface({ image, layer }: Surface, aspect: Aspect, sample: number | undefined, rect = wholeOf(image)): Pixels {
    const plane = this.residency.plane(image, aspect);
    const slices = samplesToAverage(plane, aspect);
    if (sample !== undefined || slices === 1) return plane.read(layer, Math.min(sample ?? 0, image.samples - 1), rect);
    const resolved = new Plane(this.machine, plane.format, { ...rect, layers: 1, samples: 1 });
    try {
      this.copy({ plane, layer, rect }, { plane: resolved, layer: 0, rect: wholeOf(rect) }, 'nearest', slices);
      return resolved.read(0);
    } finally {
      resolved.free();
    }
  }

  dispose(): void {
    this.machine.heap.free(this.records);
  }

  private contentOf(upload: UploadBuffer | UploadImage): Uint8Array {
    const kept = this.uploads.get(upload);
    if (kept) return kept;
    const content = upload.read();
    this.uploadBytes += content.length;
    if (this.uploadBytes <= KEPT_UPLOAD_BYTES) this.uploads.set(upload, content);
    return content;
  }

  private changeBuffer({ storage, offset, byteLength }: BufferView): number {
    const memory = this.residency.buffer(storage);
    memory.changeBytes(offset, byteLength);
    return memory.address + offset;
  }

  private copy(from: Side, to: Side, wanted: 'nearest' | 'linear', slices: number, scissor?: Rect): void {
    const { machine } = this;
    const [x, width] = mapAxis(from.rect.x, from.rect.width, to.rect.x, to.rect.width, from.plane.extent.width);
    const [y, height] = mapAxis(from.rect.y, from.rect.height, to.rect.y, to.rect.height, from.plane.extent.height);
    const area = intersect(intersect({ x, y, width, height }, wholeOf(to.plane.extent)), scissor);
    if (!(area.width > 0 && area.height > 0)) return;

    const [scaleX, scaleY] = [from.rect.width / to.rect.width, from.rect.height / to.rect.height];
    const filter = scaleX === 1 && scaleY === 1 ? 'aligned' : from.plane.format.integer ? 'nearest' : wanted;
    const variant: CopyVariant = { source: from.plane.format, destination: to.plane.format, filter, slices };
    const key = `copy ${variant.source.name} ${variant.destination.name} ${filter} ${slices}`;
    const kernel = machine.kernelId(key, () => copyModule(variant));
    const source = this.records + COPY.bytes;
    const destination = source + LEVEL.bytes;
    COPY.write(machine.views, this.records, {
      kernel,
      source,
      destination,
      left: area.x,
      right: area.x + area.width,
      bottom: area.y,
      top: area.y + area.height,
      scaleX,
      scaleY,
      shiftX: from.rect.x - to.rect.x * scaleX,
      shiftY: from.rect.y - to.rect.y * scaleY,
      blend: from.layer % 1,
    });
    from.plane.describe(source, [from.plane.sliceAddress(Math.floor(from.layer))]);
    for (let sample = 0; sample < to.plane.extent.samples; sample++) {
      to.plane.describe(destination, [to.plane.sliceAddress(to.layer, sample)]);
      machine.run(PHASE.copy, this.records, Math.ceil(area.height / COPY_ROWS));
    }
    to.plane.changePixels(to.layer, area);
  }
}

function samplesToAverage({ extent, format }: Plane, aspect: Aspect): number {
  return aspect === 'color' && !format.integer ? extent.samples : 1;
}

/** The first of the destination's pixels, and how many, whose centres map to within the source image. */
function mapAxis(from: number, fromLength: number, to: number, toLength: number, limit: number): [number, number] {
  const ends = [from, from + fromLength].map(
    (end) => to + ((Math.min(Math.max(end, 0), limit) - from) * toLength) / fromLength,
  );
  const [first, end] = [Math.min(...ends), Math.max(...ends)].map((edge) => Math.ceil(edge - 0.5));
  return [first, end - first];
}
