import { PIXEL_FORMATS, type Aspect, type PixelFormatName } from '../formats/pixel-formats.ts';
import type { DrawContext } from './frame.ts';
import type { Clear, Draw } from './operations.ts';
import type { Storage, Surface, TextureView } from './resources.ts';
import type { ColorMask, State, StencilFace, StencilState } from './state.ts';

/**
 * A write may cover only part of a storage, and leaves the rest as it was; that does not count as reading it. So two
 * contexts keep their order if either writes what the other reads or writes.
 */
export interface Accesses {
  readonly reads: readonly Storage[];
  readonly writes: readonly Storage[];
}

const NOTHING: Accesses = { reads: [], writes: [] };

type Work = Pick<DrawContext, 'operation' | 'state' | 'skipped'>;

const known = new WeakMap<Work, Accesses>();

/** The memory that a context touches. Neither list names a storage twice. */
export function accessesOf(context: Work): Accesses {
  if (context.skipped !== undefined) return NOTHING;
  let accesses = known.get(context);
  if (!accesses) {
    const { reads, writes } = listAccesses(context);
    known.set(context, (accesses = { reads: [...new Set(reads)], writes: [...new Set(writes)] }));
  }
  return accesses;
}

/** Whether swapping two contexts could change what either reads, or what they leave in memory. */
export function dependent(a: DrawContext, b: DrawContext): boolean {
  const first = accessesOf(a);
  const second = accessesOf(b);
  return (
    first.writes.some((storage) => second.reads.includes(storage) || second.writes.includes(storage)) ||
    first.reads.some((storage) => second.writes.includes(storage))
  );
}

/** What a draw's shaders are fed from: indices, attributes, uniform blocks and textures. */
export function inputsOf(draw: Draw, state: State): Storage[] {
  const inputs: Storage[] = [];
  if (draw.indices?.buffer) inputs.push(draw.indices.buffer.storage);
  for (const attribute of state.attributes) {
    if (attribute.kind === 'array' && attribute.buffer) inputs.push(attribute.buffer.storage);
  }
  for (const block of state.blocks) if (block) inputs.push(block.storage);
  for (const { texture, incomplete } of state.textures) {
    if (texture && incomplete === undefined) inputs.push(...levelStorages(texture.levels));
  }
  return inputs;
}

function listAccesses({ operation, state }: Work): Accesses {
  switch (operation.kind) {
    case 'draw':
      return drawAccesses(operation, state);
    case 'clear':
      return { reads: [], writes: clearedStorages(operation, state) };
    case 'copyImage':
      return {
        reads: operation.parts.map(({ source }) => source.image.storage),
        writes: operation.parts.map(({ destination }) => destination.image.storage),
      };
    case 'copyBuffer':
      return { reads: [operation.source.storage], writes: [operation.destination.storage] };
    case 'copyBufferToImage':
      return { reads: [operation.source.buffer.storage], writes: [operation.destination.image.storage] };
    case 'copyImageToBuffer':
      return { reads: [operation.source.image.storage], writes: [operation.destination.buffer.storage] };
    case 'uploadBuffer':
      return { reads: [], writes: [operation.destination.storage] };
    case 'uploadImage':
      return { reads: [], writes: [operation.destination.image.storage] };
    case 'generateMips': {
      const { levels } = operation.texture;
      return { reads: levelStorages(levels.slice(0, 1)), writes: levelStorages(levels.slice(1)) };
    }
    case 'readImage':
      return { reads: [operation.source.image.storage], writes: [] };
    case 'readBuffer':
      return { reads: [operation.source.storage], writes: [] };
    case 'present':
      return { reads: [operation.image.storage], writes: [] };
    case 'unsupported':
      return { reads: [], writes: operation.writes };
    case 'invalidate':
    case 'query':
    case 'fence':
      return NOTHING;
  }
}

function drawAccesses(draw: Draw, state: State): Accesses {
  const reads = inputsOf(draw, state);
  const writes = draw.feedback?.map(({ storage }) => storage) ?? [];
  const { targets, depth, stencil } = state;
  if (!targets || state.raster.discard) return { reads, writes };

  targets.colors.forEach((surface, location) => {
    const { blend, mask } = state.blend.outputs[location];
    if (!surface || !maskLetsThrough(mask, surface.image.format)) return;
    writes.push(surface.image.storage);
    if (blend) reads.push(surface.image.storage);
  });
  if (targets.depth && depth.test) {
    if (depth.compare !== 'always') reads.push(targets.depth.image.storage);
    if (depth.write) writes.push(targets.depth.image.storage);
  }
  if (targets.stencil && stencil.test) {
    reads.push(targets.stencil.image.storage);
    if (writesStencil(stencil)) writes.push(targets.stencil.image.storage);
  }
  return { reads, writes };
}

function clearedStorages(clear: Clear, state: State): Storage[] {
  return clearedParts(clear, state).map(({ surface }) => surface.image.storage);
}

/** The attachments that a clear changes. */
export function clearedParts(clear: Clear, { targets }: State): { aspect: Aspect; surface: Surface }[] {
  const parts: { aspect: Aspect; surface: Surface }[] = [];
  targets?.colors.forEach((surface, location) => {
    const color = clear.colors[location];
    if (surface && color && maskLetsThrough(color.mask, surface.image.format)) parts.push({ aspect: 'color', surface });
  });
  if (targets?.depth && clear.depth !== undefined) parts.push({ aspect: 'depth', surface: targets.depth });
  if (targets?.stencil && clear.stencil?.mask) parts.push({ aspect: 'stencil', surface: targets.stencil });
  return parts;
}

export function writesStencil({ test, front, back }: StencilState): boolean {
  const writes = ({ writeMask, fail, depthFail, pass }: StencilFace) =>
    writeMask !== 0 && (fail !== 'keep' || depthFail !== 'keep' || pass !== 'keep');
  return test && (writes(front) || writes(back));
}

function maskLetsThrough(mask: ColorMask, format: PixelFormatName): boolean {
  return PIXEL_FORMATS[format].channels.some(({ name }) => mask[Math.max('rgba'.indexOf(name), 0)]);
}

function levelStorages(levels: TextureView['levels']): Storage[] {
  return levels.flatMap((faces) => faces.map((image) => image.storage));
}
