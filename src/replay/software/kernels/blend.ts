import type { BlendEquation, BlendFactor, ColorOutputState } from '../../../frame/state.ts';
import { count, when } from '../../../wasm/control.ts';
import { clamp } from '../../../wasm/maths.ts';
import type { I32 } from '../../../wasm/scalars.ts';
import type { At } from '../../../wasm/struct.ts';
import { F4, I4 } from '../../../wasm/vectors.ts';
import { writeMaskOf, type PlaneFormat } from '../memory/plane-format.ts';
import { planeOffset, SLOT, type STATE } from '../memory/records.ts';
import type { SampleCount } from './samples.ts';
import { coverageMask } from './tally.ts';
import { decodeTexels, encodeTexels } from './texels.ts';

export interface ColorVariant extends ColorOutputState {
  readonly location: number;
  readonly format: PlaneFormat;
}

/** A shader's output, and the second one that blend factors may use. */
export interface Sources {
  readonly color: readonly I4[];
  readonly second: readonly I4[];
}

export interface ShadedQuad {
  readonly thread: I32;
  readonly state: At<typeof STATE>;
  readonly samples: SampleCount;
  readonly index: I32;
  readonly coverage: I32;
}

/** Blends one output of a quad into the tile. */
export function writeColor(target: ColorVariant, sources: Sources, quad: ShadedQuad): void {
  const { format } = target;
  const { samples, coverage } = quad;
  const sampleBytes = 16 * format.words;
  const address = quad.thread.add(quad.index.mul(sampleBytes * samples));
  const offsetOf = (sample: number, word: number): number =>
    planeOffset(SLOT.color + target.location) + sample * sampleBytes + 16 * word;
  const writeMask = writeMaskOf(format, target.mask);
  const read = (at: I32, sample: number): I4[] => writeMask.map((_, word) => I4.load(at, offsetOf(sample, word)));
  const merge = (at: I32, sample: number, words: I4[], lanes: I4): void =>
    read(at, sample).forEach((before, word) => {
      const bits = writeMask[word] === -1 ? lanes : lanes.and(writeMask[word]);
      bits.select(words[word], before).store(at, offsetOf(sample, word));
    });
  const toAllSamples = (words: I4[]): void => {
    for (let sample = 0; sample < samples; sample++) merge(address, sample, words, coverageMask(coverage, sample));
  };

  if (!target.blend) return toAllSamples(encodeTexels(format, sources.color));
  const blended = (before: I4[]): I4[] =>
    encodeTexels(format, blend(target, sources, decodeTexels(format, before), quad.state));
  const first = read(address, 0);
  if (samples === 1) return toAllSamples(blended(first));

  // Away from edges all of a pixel's samples are alike, and one blend serves them.
  const differences = [1, 2, 3].flatMap((sample) => read(address, sample).map((word, i) => word.xor(first[i])));
  when(
    differences.reduce((a, b) => a.or(b)).any(),
    () =>
      count(0, samples, 1, (sample) => {
        const at = address.add(sample.mul(sampleBytes));
        merge(at, 0, blended(read(at, 0)), coverageMask(coverage.shrU(sample.shl(2)), 0));
      }),
    () => toAllSamples(blended(first)),
  );
}

function blend(target: ColorVariant, { color, second }: Sources, stored: readonly I4[], state: At<typeof STATE>): I4[] {
  const kind = target.format.channels[0]?.kind;
  const limit = (value: F4): F4 =>
    kind === 'unorm' ? clamp(value, 0, 1) : kind === 'snorm' ? clamp(value, -1, 1) : value;
  const inputs: BlendInputs = {
    src: color.map((channel) => limit(channel.asFloat())),
    second: second.map((channel) => limit(channel.asFloat())),
    dst: stored.map((channel) => channel.asFloat()),
    constant: color.map((_, i) => limit(state.floats('blendConstant', i))),
  };
  return color.map((_, i) => combine(i < 3 ? target.color : target.alpha, inputs, i).bits());
}

const BLEND_INPUTS = ['src', 'second', 'dst', 'constant'] as const;
type BlendInputs = Record<(typeof BLEND_INPUTS)[number], readonly F4[]>;

function combine({ operation, source, destination }: BlendEquation, inputs: BlendInputs, channel: number): F4 {
  const [src, dst] = [inputs.src[channel], inputs.dst[channel]];
  if (operation === 'min') return src.min(dst);
  if (operation === 'max') return src.max(dst);
  const [a, b] = [weigh(src, source, inputs, channel), weigh(dst, destination, inputs, channel)];
  return operation === 'add' ? a.add(b) : operation === 'subtract' ? a.sub(b) : b.sub(a);
}

function weigh(value: F4, factor: BlendFactor, inputs: BlendInputs, channel: number): F4 {
  if (factor === 'zero') return F4.of(0);
  if (factor === 'one') return value;
  if (factor === 'srcAlphaSaturate')
    return channel === 3 ? value : value.mul(inputs.src[3].min(F4.of(1).sub(inputs.dst[3])));
  const input = inputs[BLEND_INPUTS.find((name) => factor.toLowerCase().includes(name)) ?? 'src'];
  const weight = input[factor.endsWith('Alpha') ? 3 : channel];
  return value.mul(factor.startsWith('oneMinus') ? F4.of(1).sub(weight) : weight);
}
