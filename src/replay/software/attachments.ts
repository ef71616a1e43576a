import type { Aspect } from '../../formats/pixel-formats.ts';
import type { Clear } from '../../frame/operations.ts';
import type { Storage, Surface } from '../../frame/resources.ts';
import type { Rect, Targets } from '../../frame/state.ts';
import { tileModule } from './kernels/tile.ts';
import type { Machine } from './machine.ts';
import { writeMaskOf } from './memory/plane-format.ts';
import { ATTACHMENT, CLEAR, SLOT, SLOTS } from './memory/records.ts';
import type { Plane } from './plane.ts';
import { boundsOf, intersect, wholeOf } from './rects.ts';
import type { Residency } from './residency.ts';

export interface Destination {
  readonly targets: Targets;
  readonly view: number;
  /** Counts the fragments shaded at each pixel. */
  readonly overdraw: Plane | undefined;
}

/** The planes that a batch draws to, by `SLOT`, and the clears that it starts with. */
export class Attachments {
  readonly used = new Set<Storage>();
  private readonly slots: ({ plane: Plane; layer: number } | undefined)[] = [];
  private readonly clears: Record<keyof typeof CLEAR.offset, number | ArrayLike<number>>[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly residency: Residency,
    private readonly destination: Destination,
  ) {
    this.slots[SLOT.overdraw] = destination.overdraw && { plane: destination.overdraw, layer: 0 };
  }

  /** Brings a set of `SLOT`s into memory. */
  require(slots: number): void {
    for (let slot = 0; slots >> slot; slot++) if (slots & (1 << slot)) this.planeAt(slot);
  }

  addClear({ colors, depth, stencil }: Clear, scissor: Rect | undefined): void {
    const { targets } = this.destination;
    const bounds = boundsOf(intersect(wholeOf(targets), scissor));
    const add = (slot: number, values: readonly number[], maskFor: (plane: Plane) => number[]): void => {
      const plane = this.planeAt(slot);
      if (!plane) return;
      const mask = maskFor(plane);
      const value = new Uint32Array((plane.format.integer ? Uint32Array : Float32Array).from(values).buffer);
      const fits = plane.extent.width === targets.width && plane.extent.height === targets.height;
      this.clears.push({ slot, value, mask, bounds, replaces: Number(fits && mask.every((bits) => bits === -1)) });
    };
    colors.forEach((color, location) => {
      if (color) add(SLOT.color + location, color.value, ({ format }) => writeMaskOf(format, color.mask));
    });
    if (depth !== undefined) add(SLOT.depth, [depth], () => [-1]);
    if (stencil) add(SLOT.stencil, [stencil.value & 0xff], () => [stencil.mask | ~0xff]);
  }

  /** Writes the records, and gives the fields of `BATCH` that point to them. */
  describe(): { attachments: number; clears: number; clearCount: number } {
    const { machine } = this;
    const attachments = machine.arena.allocate(SLOTS * ATTACHMENT.bytes);
    this.slots.forEach((target, slot) => {
      if (!target) return;
      const { format, extent, pitch, slice } = target.plane;
      const { samples } = extent;
      const kernel = machine.kernelId(`tile ${format.name} ${samples}`, () => tileModule(format, samples));
      const address = target.plane.sliceAddress(target.layer);
      ATTACHMENT.write(machine.views, attachments + slot * ATTACHMENT.bytes, { kernel, address, pitch, slice });
    });
    const clears = machine.arena.allocate(this.clears.length * CLEAR.bytes);
    this.clears.forEach((clear, i) => CLEAR.write(machine.views, clears + i * CLEAR.bytes, clear));
    return { attachments, clears, clearCount: this.clears.length };
  }

  changeTile(slots: number, column: number, row: number): void {
    for (let slot = 0; slots >> slot; slot++) {
      const target = slots & (1 << slot) ? this.slots[slot] : undefined;
      target?.plane.changeTile(target.layer, column, row);
    }
  }

  private planeAt(slot: number): Plane | undefined {
    if (this.slots[slot]) return this.slots[slot].plane;
    const [surface, aspect] = surfaceAt(this.destination.targets, slot);
    if (!surface) return undefined;
    const plane = this.residency.plane(surface.image, aspect);
    this.used.add(surface.image.storage);
    this.slots[slot] = { plane, layer: surface.layer + this.destination.view };
    return plane;
  }
}

function surfaceAt({ depth, stencil, colors }: Targets, slot: number): [Surface | undefined, Aspect] {
  if (slot === SLOT.depth) return [depth, 'depth'];
  return slot === SLOT.stencil ? [stencil, 'stencil'] : [colors[slot - SLOT.color], 'color'];
}
