import { aspectsOf, isIntegerFormat } from '../../formats/pixel-formats.ts';
import type { Capabilities } from '../../frame/frame.ts';
import type { ImageView, Resource, TextureView } from '../../frame/resources.ts';
import type { Comparison, SamplerState, TextureBinding } from '../../frame/state.ts';
import type { TextureKind } from '../../shader/program.ts';
import { hasShape, type ImageShape } from './memory.ts';

export const DEFAULT_SAMPLER: SamplerState = {
  magFilter: 'linear',
  minFilter: 'nearest',
  mipFilter: 'linear',
  wrap: ['repeat', 'repeat', 'repeat'],
  minLod: -1000,
  maxLod: 1000,
  lodBias: 0,
  maxAnisotropy: 1,
  compare: undefined,
};

function stencilView(image: ImageView): ImageView {
  return aspectsOf(image.format).length > 1 ? { ...image, format: 'stencil8', stencilOf: image } : image;
}

export class GlSampler {
  state = DEFAULT_SAMPLER;
  /** Kept while comparison is off. */
  compareFunc: Comparison = 'lessEqual';
  constructor(readonly resource: Resource) {}
}

export class GlTexture extends GlSampler {
  /** Fixed by its first binding. */
  kind: TextureKind | undefined;
  /** The number of levels, if `texStorage` fixed them. */
  fixedLevels: number | undefined;
  /** What it uses that the Frame cannot express, such as a compressed format with no decoder. */
  unsupported: string | undefined;
  lastBinding: TextureBinding | undefined;
  private range = { base: 0, max: 1000 };
  private readsStencil = false;
  private readonly images: (ImageView | undefined)[][] = [];
  private cachedView: TextureView | undefined;

  get faces(): number {
    return this.kind === 'cube' ? 6 : 1;
  }

  get baseLevel(): number {
    return Math.min(this.range.base, (this.fixedLevels ?? Infinity) - 1);
  }

  /** The last level of a full chain, whether or not it exists. */
  get lastLevel(): number {
    const base = this.image(this.baseLevel);
    const longest = base ? Math.max(base.width, base.height, this.kind === '3d' ? base.layers : 1, 1) : 1;
    const { fixedLevels, range, baseLevel } = this;
    const max = fixedLevels === undefined ? range.max : Math.min(Math.max(range.max, baseLevel), fixedLevels - 1);
    return Math.min(baseLevel + Math.floor(Math.log2(longest)), max);
  }

  image(level: number, face = 0): ImageView | undefined {
    return this.images[level]?.[face];
  }

  setImage(level: number, face: number, image: ImageView): void {
    (this.images[level] ??= [])[face] = image;
    this.cachedView = undefined;
  }

  /** Returns whether that changed anything. */
  setLevelLimit(end: 'base' | 'max', level: number): boolean {
    if (this.range[end] === level) return false;
    this.range[end] = level;
    this.cachedView = undefined;
    return true;
  }

  /** Of an image with both depth and stencil, shaders read one. Returns whether that changed. */
  setReadsStencil(readsStencil: boolean): boolean {
    if (this.readsStencil === readsStencil) return false;
    this.readsStencil = readsStencil;
    this.cachedView = undefined;
    return true;
  }

  /** The shape of the level that lies `steps` below one of this shape. */
  mipShape({ format, compression, width, height, layers = 1 }: ImageShape, steps: number): ImageShape {
    const shrink = (size: number) => Math.max(size >> steps, 1);
    return {
      format,
      compression,
      width: shrink(width),
      height: shrink(height),
      layers: this.kind === '3d' ? shrink(layers) : layers,
    };
  }

  /** The levels that can be sampled. */
  view(gles2: boolean): TextureView {
    if (this.cachedView) return this.cachedView;
    const view = this.chain(this.baseLevel, Math.max(this.lastLevel, this.baseLevel), gles2);
    const levels = this.readsStencil ? view.levels.map((faces) => faces.map(stencilView)) : view.levels;
    return (this.cachedView = { ...view, levels });
  }

  /** The levels from `first` to `last`, up to the first that is missing or does not fit. */
  chain(first: number, last: number, gles2 = false): TextureView {
    const base = this.image(first);
    const levels: ImageView[][] = [];
    for (let level = first; base && level <= last; level++) {
      const shape = this.mipShape(base, level - first);
      const faces = Array.from({ length: this.faces }, (_, face) => this.image(level, face));
      if (!faces.every((image) => hasShape(image, shape))) break;
      levels.push(faces as ImageView[]);
    }
    const depthAsLuminance = gles2 && base && aspectsOf(base.format)[0] === 'depth';
    return { resource: this.resource, kind: this.kind ?? '2d', levels, swizzle: depthAsLuminance ? 'rrr1' : 'rgba' };
  }

  /** Why GL would sample it as opaque black, if it would. */
  incompleteness(sampler: SamplerState, capabilities: Capabilities, gles2: boolean): string | undefined {
    const { levels } = this.view(gles2);
    if (levels.length === 0) {
      const facesDiffer = this.kind === 'cube' && this.images[this.baseLevel];
      return facesDiffer ? 'Its six faces are not all there with one size and format.' : 'Its base level has no image.';
    }
    const { format, width, height } = levels[0][0];
    const mipmapped = sampler.mipFilter !== 'none';
    if (gles2 && (width & (width - 1) || height & (height - 1))) {
      if (mipmapped || sampler.wrap[0] !== 'clamp' || sampler.wrap[1] !== 'clamp') {
        return `It is ${width}×${height}, and only a power-of-two texture may repeat or use mipmaps here.`;
      }
    }
    if (mipmapped && this.baseLevel + levels.length - 1 !== this.lastLevel) {
      return `Its minifying filter needs mipmaps, but level ${this.baseLevel + levels.length} is missing or does not fit.`;
    }
    if (![sampler.magFilter, sampler.minFilter, sampler.mipFilter].includes('linear')) return undefined;
    if (isIntegerFormat(format)) return `An integer texture (${format}) needs nearest filtering.`;
    if (!gles2 && aspectsOf(format)[0] === 'depth' && !sampler.compare) {
      return 'A depth texture needs nearest filtering unless comparison is on.';
    }
    if (capabilities.unfilterable.includes(format)) {
      return `Linear filtering of ${format} needs an extension that is not enabled.`;
    }
    return undefined;
  }
}
