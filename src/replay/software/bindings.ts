import { vertexFormatBytes } from '../../formats/vertex-formats.ts';
import type { Capabilities } from '../../frame/frame.ts';
import type { BufferView, ImageView, Storage } from '../../frame/resources.ts';
import type { AttributeBinding, State, Targets, TextureBinding } from '../../frame/state.ts';
import type { ProgramPlan } from './kernels/program-plan.ts';
import type { Machine } from './machine.ts';
import { sampledAspect } from './memory/plane-format.ts';
import {
  ATTRIBUTE,
  BIN_ENTRY,
  BLOCK,
  LEVEL,
  SAMPLER,
  STATE,
  SUBPIXELS,
  TILE_SIZE,
  TRIANGLE,
  ZEROS,
} from './memory/records.ts';
import type { Plane } from './plane.ts';
import { boundsOf, intersect, wholeOf } from './rects.ts';
import type { Residency } from './residency.ts';

const CULL_BITS = { none: 0, front: 1, back: 2, both: 3 };
const CONSTANT_ARRAYS = { float: Float32Array, int: Int32Array, uint: Uint32Array };
const SHARED_PARTS = ['viewport', 'scissor', 'raster', 'stencil', 'blend'] as const;
/** Keeps a point's or line's sides within what the rasteriser's edge functions can hold. */
const LARGEST_POINT = 4096;

/** Writes a draw's state and inputs into the records that kernels read. Lives as long as one batch. */
export class Bindings {
  /** What the batch reads. */
  readonly used = new Set<Storage>();
  private readonly samplers = new Map<TextureBinding, number>();
  private last: { state: State; isTriangles: boolean; record: number } | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly residency: Residency,
  ) {}

  addressOf({ storage, offset }: BufferView): number {
    this.used.add(storage);
    return this.residency.buffer(storage).address + offset;
  }

  /** Fills in what follows the `DRAW` at this address. */
  bind(draw: number, { layout, linked }: ProgramPlan, state: State): void {
    const { views } = this.machine;
    state.attributes.forEach((binding, i) => this.attribute(draw + layout.attributes + i * ATTRIBUTE.bytes, binding));
    state.blocks.forEach((view, i) => {
      const words = (view?.byteLength ?? 0) >>> 2;
      const address = view && words > 0 ? this.addressOf(view) : ZEROS;
      BLOCK.write(views, draw + layout.blocks + i * BLOCK.bytes, { address, lastWord: Math.max(words - 1, 0) });
    });
    state.textures.forEach((binding, i) => views.setWord(draw + layout.samplers + 4 * i, this.sampler(binding)));
    const first = (draw + layout.uniforms) >>> 2;
    const { u32 } = views;
    for (let i = 0; i < linked.uniforms.length; i++) {
      const [words, start] = [state.uniforms[i], first + linked.uniforms[i].word];
      // A call to `set` costs as much as copying a matrix by hand.
      if (words.length > 16) u32.set(words, start);
      else for (let word = 0; word < words.length; word++) u32[start + word] = words[word];
    }
  }

  /** The address of a `STATE`. */
  state(state: State, targets: Targets, device: Capabilities, isTriangles: boolean): number {
    const { last, machine } = this;
    if (last?.isTriangles === isTriangles && SHARED_PARTS.every((part) => last.state[part] === state[part]))
      return last.record;

    const { viewport, raster, stencil } = state;
    const [across, up] = [targets.width, targets.height].map((length) => Math.ceil(length / TILE_SIZE));
    const snapScale = Math.min(2 ** device.subpixelBits, SUBPIXELS);
    const offset = isTriangles ? raster.polygonOffset : undefined;
    const limit = offset?.limit ?? 0;
    const scaleZ = (viewport.far - viewport.near) / (1 - viewport.nearClip);
    const record = machine.arena.allocate(STATE.bytes);
    STATE.write(machine.views, record, {
      bounds: boundsOf(intersect(intersect(wholeOf(targets), viewport), state.scissor)),
      scaleX: viewport.width / 2,
      scaleY: viewport.flipY ? -viewport.height / 2 : viewport.height / 2,
      scaleZ,
      centreX: viewport.x + viewport.width / 2,
      centreY: viewport.y + viewport.height / 2,
      centreZ: viewport.far - scaleZ,
      nearClip: viewport.nearClip,
      clipsDepth: raster.depthClamp ? 0 : -1,
      depthNear: viewport.near,
      depthFar: viewport.far,
      guardX: targets.width >> 1,
      guardY: targets.height >> 1,
      snapScale,
      snapStep: SUBPIXELS / snapScale,
      tilesAcross: across,
      binningBytes: TRIANGLE.bytes + across * up * BIN_ENTRY.bytes,
      clockwise: Number((raster.frontFace === 'cw') !== viewport.flipY),
      cull: CULL_BITS[raster.cull],
      offsetFactor: offset?.factor ?? 0,
      offsetUnits: offset?.units ?? 0,
      offsetLeast: limit < 0 ? limit : -Infinity,
      offsetMost: limit > 0 ? limit : Infinity,
      wireframe: Number(raster.wireframe),
      firstProvokes: Number(raster.provoking === 'first'),
      lineWidth: Math.max(1, Math.min(raster.lineWidth, device.maxLineWidth, LARGEST_POINT)),
      samples: targets.samples,
      maxPointSize: Math.min(device.maxPointSize, LARGEST_POINT),
      stencil: [stencil.front, stencil.back].flatMap((face) => [face.reference, face.readMask, face.writeMask]),
      blendConstant: new Uint32Array(Float32Array.from(state.blend.constant).buffer),
    });
    this.last = { state, isTriangles, record };
    return record;
  }

  private attribute(record: number, binding: AttributeBinding): void {
    const { views, arena } = this.machine;
    if (binding.kind === 'constant') {
      const address = arena.copyWords(new Uint32Array(new CONSTANT_ARRAYS[binding.type](binding.value).buffer));
      return ATTRIBUTE.write(views, record, { address, stride: 0, lastElement: 0, divisor: 1 });
    }
    const { buffer, format, stride, divisor } = binding;
    const last = Math.floor(((buffer?.byteLength ?? 0) - vertexFormatBytes(format)) / stride);
    const address = buffer && last >= 0 ? this.addressOf(buffer) : ZEROS;
    ATTRIBUTE.write(views, record, { address, stride, lastElement: Math.max(last, 0), divisor });
  }

  /** The address of a `SAMPLER`. Without a usable texture it has one level of one texel, which only its size reads. */
  private sampler(binding: TextureBinding): number {
    const known = this.samplers.get(binding);
    if (known) return known;
    const { views, arena } = this.machine;
    const levels = binding.incomplete === undefined ? (binding.texture?.levels ?? []) : [];
    const record = arena.allocateZeroed(SAMPLER.bytes + Math.max(levels.length, 1) * LEVEL.bytes);
    const { minLod, maxLod, lodBias, maxAnisotropy } = binding.sampler;
    SAMPLER.write(views, record, {
      lastLevel: Math.max(levels.length - 1, 0),
      minLod,
      maxLod,
      lodBias,
      maxAnisotropy: Math.min(maxAnisotropy, 16),
    });
    levels.forEach((faces, level) => {
      const planes = faces.map((image) => this.sampled(image));
      planes[0].describe(
        record + SAMPLER.bytes + level * LEVEL.bytes,
        planes.map(({ address }) => address),
      );
    });
    this.samplers.set(binding, record);
    return record;
  }

  private sampled(image: ImageView): Plane {
    this.used.add(image.storage);
    return this.residency.plane(image, sampledAspect(image.format));
  }
}
