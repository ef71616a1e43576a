import { formatName, rowsOf } from '../formats/image-layout.ts';
import { totalCommands } from '../frame/commands.ts';
import type { Capabilities, Capture, Frame } from '../frame/frame.ts';
import { passesOf } from '../frame/passes.ts';
import type { Resource, ResourceEntry, TextureView } from '../frame/resources.ts';

export interface PassInfo {
  readonly name: string;
  /** Its first and last draw context. */
  readonly first: number;
  readonly last: number;
  readonly draws: number;
  /** All 0 for a pass with nowhere to draw. */
  readonly width: number;
  readonly height: number;
  readonly samples: number;
}

export interface FrameInfo {
  readonly index: number;
  /** Draws, clears, uploads and every other operation. */
  readonly contexts: number;
  readonly draws: number;
  readonly commands: number;
  readonly commandBytes: number;
  readonly redundantCommands: number;
  readonly passes: readonly PassInfo[];
}

export interface ResourceInfo {
  readonly id: number;
  readonly kind: Resource['kind'];
  readonly name: string;
  readonly description: string;
  readonly bytes: number;
}

export interface CaptureInfo {
  readonly devices: readonly Capabilities[];
  readonly frames: readonly FrameInfo[];
  readonly resources: readonly ResourceInfo[];
  /** What the user should know of the recording. */
  readonly notes: readonly string[];
}

export function describeCapture({ devices, frames, resources, notes }: Capture): CaptureInfo {
  return { devices, frames: frames.map(describeFrame), resources: resources.map(describeResource), notes };
}

export function describeFrame(frame: Frame, index: number): FrameInfo {
  const { count, bytes, redundantCount } = totalCommands(frame.draws);
  const passes = passesOf(frame).map(({ name, first, last, draws, targets }) => {
    const { width = 0, height = 0, samples = 0 } = targets ?? {};
    return { name, first, last, draws, width, height, samples };
  });
  return {
    index,
    contexts: frame.draws.length,
    draws: passes.reduce((sum, pass) => sum + pass.draws, 0),
    commands: count,
    commandBytes: bytes,
    redundantCommands: redundantCount,
    passes,
  };
}

/** Such as `512×512 cube rgba8, 10 levels`. */
export function describeTexture({ kind, levels }: TextureView): string {
  const image = levels.at(0)?.at(0);
  if (!image) return 'no image';
  const size = [image.width, image.height, ...(kind === 'array' || kind === '3d' ? [image.layers] : [])].join('×');
  const shape = [size, kind !== '2d' && kind, formatName(image), image.samples > 1 && `${image.samples}× MSAA`];
  return shape.filter(Boolean).join(' ') + (levels.length > 1 ? `, ${levels.length} levels` : '');
}

export function textureBytes({ levels }: TextureView): number {
  return levels
    .flat()
    .reduce((sum, image) => sum + image.pitch * rowsOf(image, image).rows * image.layers * image.samples, 0);
}

function describeResource(entry: ResourceEntry): ResourceInfo {
  const { id, kind, name } = entry.resource;
  switch (entry.kind) {
    case 'buffer':
      return { id, kind, name, description: '', bytes: entry.buffer.byteLength };
    case 'images':
      return { id, kind, name, description: describeTexture(entry.texture), bytes: textureBytes(entry.texture) };
    case 'program': {
      const { linked, source } = entry.program;
      const parts = ['attributes', 'uniforms', 'samplers'] as const;
      const description = linked ? parts.map((part) => `${part} ${linked[part].length}`).join(', ') : 'did not link';
      return { id, kind, name, description, bytes: source.vertex.length + source.fragment.length };
    }
  }
}
