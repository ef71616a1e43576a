import { formatName } from '../formats/image-layout.ts';
import type { DrawContext, Frame } from '../frame/frame.ts';
import type { Draw } from '../frame/operations.ts';
import type { BufferView, ImageView } from '../frame/resources.ts';
import type { Rect, SamplerState, State } from '../frame/state.ts';
import { attachmentsOf } from './attachments.ts';
import type { TextureIndex } from './textures.ts';

export interface Fact {
  readonly label: string;
  readonly value: string;
}

export interface SampledTexture {
  /** The sampler's name in the shader. */
  readonly sampler: string;
  readonly unit: number;
  /** A `TextureInfo.id`. Undefined when no image is bound. */
  readonly texture: number | undefined;
  readonly sampling: string;
  /** Why it reads as black, if so. */
  readonly problem: string | undefined;
}

export interface DrawDetails {
  readonly draw: number;
  readonly inputs: readonly Fact[];
  readonly outputs: readonly Fact[];
  readonly textures: readonly SampledTexture[];
}

export function detailDraw(frame: Frame, draw: number, textures: TextureIndex): DrawDetails {
  const context = frame.draws[draw];
  const { operation, state } = context;
  const samplers = operation.kind === 'draw' ? (state.program?.linked?.samplers ?? []) : [];
  const hasTargets = ['draw', 'clear', 'copyImage'].includes(operation.kind);
  return {
    draw,
    inputs: inputsOf(context).map(([label, value]) => ({ label, value })),
    outputs: (hasTargets ? attachmentsOf(context) : []).map(({ name, surface }) => ({
      label: name,
      value: describeImage(surface.image),
    })),
    textures: samplers.map(({ name }, i) => {
      const { unit, texture, sampler, incomplete } = state.textures[i];
      return {
        sampler: name,
        unit,
        texture: texture && textures.idOf(texture),
        sampling: describeSampler(sampler),
        problem: incomplete ?? (texture ? undefined : 'No texture is bound.'),
      };
    }),
  };
}

function inputsOf({ operation, state }: DrawContext): [string, string][] {
  switch (operation.kind) {
    case 'draw':
      return drawInputs(operation, state);
    case 'clear': {
      const colors = operation.colors.flatMap((color) => (color ? color.value.map(short).join(' ') : []));
      return present({
        Colour: [...new Set(colors)].join(', '),
        Depth: operation.depth?.toString(),
        Stencil: operation.stencil?.value.toString(),
      });
    }
    case 'copyImage':
      return present({
        Source: operation.parts[0] && describeImage(operation.parts[0].source.image),
        From: describeRect(operation.from),
        To: describeRect(operation.to),
        Filter: operation.filter,
      });
    case 'copyBuffer':
      return present({ Source: describeBuffer(operation.source), Destination: describeBuffer(operation.destination) });
    case 'copyBufferToImage':
      return present({
        Source: `${describeBuffer(operation.source.buffer)} · ${formatName(operation.source)}`,
        Destination: describeImage(operation.destination.image),
        Area: describeRect(operation.rect),
      });
    case 'copyImageToBuffer':
      return present({
        Source: describeImage(operation.source.image),
        Area: describeRect(operation.rect),
        Destination: `${describeBuffer(operation.destination.buffer)} · ${formatName(operation.destination)}`,
      });
    case 'uploadBuffer':
      return present({ Destination: describeBuffer(operation.destination) });
    case 'uploadImage':
      return present({ Destination: describeImage(operation.destination.image), Area: describeRect(operation.rect) });
    case 'generateMips':
      return present({ Texture: operation.texture.resource.name, Levels: String(operation.texture.levels.length) });
    case 'readImage':
      return present({ Source: describeImage(operation.source.image), Area: describeRect(operation.rect) });
    case 'readBuffer':
      return present({ Source: describeBuffer(operation.source) });
    case 'present':
      return present({ Source: describeImage(operation.image) });
    default:
      return [];
  }
}

function drawInputs({ topology, count, instances, indices }: Draw, { program }: State): [string, string][] {
  const amount = count.toLocaleString('en');
  return present({
    Program: program?.resource.name ?? 'none',
    Primitives: topology.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`),
    Attributes: [...new Set(program?.linked?.attributes.map(({ name }) => name))].join(', '),
    Indices: indices && `${amount} × uint${indices.bytesPerIndex * 8}`,
    Vertices: indices ? undefined : amount,
    Instances: instances === 1 ? undefined : instances.toLocaleString('en'),
  });
}

function present(facts: Record<string, string | undefined>): [string, string][] {
  return Object.entries(facts).filter((fact): fact is [string, string] => Boolean(fact[1]));
}

function short(value: number): number {
  return Number(value.toPrecision(4));
}

function describeImage(image: ImageView): string {
  return `${image.storage.owner.name} · ${formatName(image)}`;
}

function describeBuffer({ storage, offset, byteLength }: BufferView): string {
  return `${storage.owner.name} · ${byteLength.toLocaleString('en')} bytes at ${offset.toLocaleString('en')}`;
}

function describeRect({ x, y, width, height }: Rect): string {
  return `${width}×${height} at ${x}, ${y}`;
}

function describeSampler({ minFilter, magFilter, mipFilter, wrap, maxAnisotropy, compare }: SamplerState): string {
  const parts = [
    minFilter === magFilter ? minFilter : `min ${minFilter}, mag ${magFilter}`,
    mipFilter === 'none' ? 'no mips' : `${mipFilter} mips`,
    wrap[0] === wrap[1] ? wrap[0] : `${wrap[0]} by ${wrap[1]}`,
    maxAnisotropy > 1 && `${maxAnisotropy}× anisotropic`,
    compare && `compare ${compare}`,
  ];
  return parts.filter(Boolean).join(', ');
}
