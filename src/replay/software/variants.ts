import type { VertexFormat } from '../../formats/vertex-formats.ts';
import type { AttributeBinding, State, StencilFace, Targets, TextureBinding } from '../../frame/state.ts';
import type { LinkedProgram, SamplerInfo } from '../../shader/program.ts';
import type { ColorVariant } from './kernels/blend.ts';
import type { StencilVariant, TestTiming, TestVariant } from './kernels/depth-stencil.ts';
import type { ProgramPlan } from './kernels/program-plan.ts';
import type { TextureVariant } from './kernels/sampler.ts';
import type { AttributeVariant } from './kernels/vertex.ts';
import { planeFormatOf, sampledAspect } from './memory/plane-format.ts';

/* From a draw's state to the parts of it that change the generated code. */

const CONSTANT_FORMAT: VertexFormat = { kind: 'uint', bits: 32, components: 4 };

export function formatsOf({ samples, colors, depth, stencil }: Targets): unknown {
  return [samples, [depth, stencil, ...colors].map((surface) => surface?.image.format)];
}

export function stencilOf({ test, front, back }: State['stencil']): TestVariant['stencil'] {
  const face = ({ compare, fail, depthFail, pass }: StencilFace): StencilVariant => ({
    compare,
    fail,
    depthFail,
    pass,
  });
  return test ? { front: face(front), back: face(back) } : undefined;
}

export function testsOf({ depth, stencil, raster }: State, targets: Targets): TestVariant {
  const channel = depth.test
    ? targets.depth && planeFormatOf(targets.depth.image.format, 'depth').channels[0]
    : undefined;
  return {
    samples: targets.samples,
    depth: channel && { compare: depth.compare, write: depth.write, channel },
    stencil: targets.stencil && stencilOf(stencil),
    polygonOffset: !!raster.polygonOffset,
    depthClamp: raster.depthClamp,
  };
}

export function timingOf(
  plan: ProgramPlan,
  tests: TestVariant,
  state: { alphaToCoverage: boolean; changesStencil: boolean },
): TestTiming {
  if (plan.writesDepth && tests.depth) return 'late';
  const dropsSamples = plan.discards || state.alphaToCoverage || (plan.writesSampleMask && tests.samples > 1);
  if (!dropsSamples) return 'early';
  if (state.changesStencil) return 'late';
  return tests.depth?.write ? 'around' : 'earlyUnlessDropped';
}

/** The attachments that the draw writes. */
export function colorsOf(linked: LinkedProgram, { blend }: State, targets: Targets): ColorVariant[] {
  return targets.colors.flatMap((surface, location) => {
    const output = blend.outputs[location];
    const hasValue = linked.broadcastsColor || linked.colorOutputs.some((info) => info.location === location);
    if (!surface || !hasValue) return [];
    const format = planeFormatOf(surface.image.format, 'color');
    if (!format.channels.some((channel, i) => channel && output.mask[i])) return [];
    if (output.blend && !format.integer) return [{ ...output, location, format }];
    const replace = { operation: 'add', source: 'one', destination: 'zero' } as const;
    return [{ blend: false, color: replace, alpha: replace, mask: output.mask, location, format }];
  });
}

export function sampleMaskOf({ raster: { sampleCoverage } }: State, { samples }: Targets): number {
  if (!sampleCoverage || samples === 1) return 0xf;
  const mask = (1 << Math.round(sampleCoverage.value * samples)) - 1;
  return sampleCoverage.invert ? 0xf & ~mask : mask;
}

/** A constant is fetched as an array of one element, whose bits are taken as they are. */
export function attributeVariant(binding: AttributeBinding): AttributeVariant {
  if (binding.kind === 'constant') return { ...CONSTANT_FORMAT, perInstance: true };
  return { ...binding.format, perInstance: binding.divisor > 0 };
}

export function textureVariant({ texture, sampler, incomplete }: TextureBinding): TextureVariant | undefined {
  const base = texture?.levels[0]?.[0];
  if (!texture || !base || incomplete !== undefined) return undefined;
  const { encoding, words, integer, channels } = planeFormatOf(base.format, sampledAspect(base.format));
  const { kind, swizzle } = texture;
  const filter = (wanted: 'nearest' | 'linear'): 'nearest' | 'linear' => (integer ? 'nearest' : wanted);
  const isFlat = kind === '2d' || kind === 'array';
  return {
    kind,
    encoding,
    words,
    integer,
    swizzle,
    wrap:
      kind === 'cube'
        ? ['clamp', 'clamp']
        : [sampler.wrap[0], sampler.wrap[1], kind === '3d' ? sampler.wrap[2] : 'clamp'],
    compare: sampler.compare,
    clampsReference: channels[0]?.name === 'depth' && channels[0].kind === 'unorm',
    magFilter: filter(sampler.magFilter),
    minFilter: filter(sampler.minFilter),
    mipFilter: texture.levels.length > 1 ? sampler.mipFilter : 'none',
    anisotropic: isFlat && sampler.maxAnisotropy > 1 && filter(sampler.minFilter) === 'linear',
  };
}

/** The shader's declaration decides which arguments a read has, whatever the sampler state says. */
export function forSampler(variant: TextureVariant | undefined, info: SamplerInfo): TextureVariant | undefined {
  if (variant?.kind !== info.kind) return undefined;
  return { ...variant, compare: info.shadow ? (variant.compare ?? 'lessEqual') : undefined };
}
