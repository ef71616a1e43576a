import { vertexFormatBytes, type VertexFormat } from '../../../formats/vertex-formats.ts';
import { count, either } from '../../../wasm/control.ts';
import { canonical, clamp, fromHalf, roundSmall } from '../../../wasm/maths.ts';
import { ModuleBuilder } from '../../../wasm/module.ts';
import { I32 } from '../../../wasm/scalars.ts';
import type { At } from '../../../wasm/struct.ts';
import { F4, gatherWords, I4, transpose } from '../../../wasm/vectors.ts';
import { ATTRIBUTE, DRAW, GUARD_BAND, OUTSIDE, STATE } from '../memory/records.ts';
import { runShader, type BoundProgram, type Outputs } from './shader-body.ts';
import { opaqueBlack } from './texels.ts';
import type { VertexLayout } from './vertex-layout.ts';

export interface AttributeVariant extends VertexFormat {
  readonly perInstance: boolean;
}

/** A module whose `vertices(thread, draw, instance, output, from, to)` shades a range of slots, four at a time. */
export function vertexModule(
  program: BoundProgram,
  attributes: readonly AttributeVariant[],
  vertex: VertexLayout,
): ModuleBuilder {
  const module = new ModuleBuilder();
  const { code, layout } = program.plan;
  const stride = vertex.bytes;

  module.define('vertices', [I32, I32, I32, I32, I32, I32], (thread, address, instance, output, from, to) => {
    const draw = DRAW.at(address);
    const state = STATE.at(draw.int('state'));
    count(from, to, 4, (first) => {
      const slots = I4.splat(first)
        .add(I4.of([0, 1, 2, 3]))
        .min(draw.ints('slots').sub(1));
      const listed = (): I4[] => [I4.gather(draw.ints('vertexList').add(slots.shl(2)).lanes())];
      const ids = either(draw.int('vertexList'), [slots], listed, () => [slots])[0].add(draw.ints('firstVertex'));
      const fetched = attributes.map((variant, i) =>
        fetchAttribute(variant, ATTRIBUTE.at(address.add(layout.attributes + i * ATTRIBUTE.bytes)), ids, instance),
      );
      const outputs = runShader(code.vertex, program, {
        module,
        thread,
        draw: address,
        input: (value) => {
          if (value.op !== 'builtin') return fetched[value.slot >> 2][value.slot & 3];
          return value.name === 'vertexId' ? ids : I4.splat(instance);
        },
      });

      const words = [...project(state, outputs, vertex), ...followingWords(program, state, outputs, vertex)];
      const base = output.add(first.mul(stride));
      for (let i = 0; i < words.length; i += 4) {
        const group = [0, 1, 2, 3].map((j) => words[i + j] ?? words[i]);
        transpose(group).forEach((vector, lane) => vector.store(base, lane * stride + 4 * i));
      }
    });
  });
  return module;
}

function followingWords({ plan }: BoundProgram, state: At<typeof STATE>, outputs: Outputs, vertex: VertexLayout): I4[] {
  const size = clamp(outputs.pointSize[0]?.asFloat() ?? F4.of(1), 1, state.floats('maxPointSize'));
  const feedback = plan.linked.feedback
    .flat()
    .slice(0, vertex.feedbackWords)
    .map((type, i) => {
      const word = outputs.feedback[i];
      return word && type === 'float' ? canonical(word.asFloat()).bits() : word;
    });
  return [
    ...plan.code.varyings.map((_, i) => outputs.varying[i]),
    ...(vertex.points ? [size.bits()] : []),
    ...vertex.distances.map((index) => outputs.clipDistance[index]),
    ...feedback,
  ].map((word) => word ?? I4.of(0));
}

/** The words of a `VERTEX`. */
function project(state: At<typeof STATE>, outputs: Outputs, { distances }: VertexLayout): I4[] {
  const [x, y, z, w] = [0, 1, 2, 3].map((i) => outputs.position[i]?.asFloat() ?? F4.of(0));
  const inverseW = F4.of(1).div(w);
  const windowX = x.mul(inverseW).mul(state.floats('scaleX')).add(state.floats('centreX'));
  const windowY = y.mul(inverseW).mul(state.floats('scaleY')).add(state.floats('centreY'));
  // A division, so that a sky drawn at z = w is exactly at the far plane.
  const windowZ = z.div(w).mul(state.floats('scaleZ')).add(state.floats('centreZ'));
  const snap = (pixels: F4): I4 => roundSmall(pixels.mul(state.floats('snapScale'))).mul(state.ints('snapStep'));

  const [near, clipsDepth] = [w.mul(state.floats('nearClip')), state.ints('clipsDepth')];
  const sides = [x.lt(w.neg()), x.gt(w), y.lt(w.neg()), y.gt(w), z.lt(near).and(clipsDepth), z.gt(w).and(clipsDepth)];
  const beyond = (distance: I4 | undefined): I4 => distance?.asFloat().lt(0) ?? I4.of(0);
  const clipped = distances.map((index) => beyond(outputs.clipDistance[index]));
  const guarded = (pixels: F4, centre: F4): I4 => pixels.sub(centre).abs().le(GUARD_BAND);
  // Written so that a NaN anywhere fails.
  const inDepth = clipsDepth.select(z.ge(near).and(z.le(w)), z.eq(z)).and(w.gt(0));
  const inBand = guarded(windowX, state.floats('guardX')).and(guarded(windowY, state.floats('guardY')));
  const safe = clipped.reduce((all, side) => all.andNot(side), inBand.and(inDepth));
  const flags = [
    I4.of(OUTSIDE.mustClip).andNot(safe),
    ...sides.map((side, i) => side.and(1 << i)),
    ...clipped.map((side, i) => side.and(OUTSIDE.firstClip << i)),
    ...outputs.cullDistance.map((distance, i) => beyond(distance).and(OUTSIDE.firstCull << i)),
  ].reduce((a, b) => a.or(b));
  return [snap(windowX), snap(windowY), windowZ.bits(), flags, ...[x, y, z, w].map((part) => part.bits())];
}

/** An element past the end of the buffer reads as the last, which WebGL allows. */
function fetchAttribute(variant: AttributeVariant, source: At<typeof ATTRIBUTE>, ids: I4, instance: I32): I4[] {
  const wordCount = Math.ceil(vertexFormatBytes(variant) / 4);
  let words: I4[];
  if (variant.perInstance) {
    const element = instance.divU(source.int('divisor')).minU(source.int('lastElement'));
    const address = source.int('address').add(element.mul(source.int('stride')));
    words = Array.from({ length: wordCount }, (_, i) => I4.loadSplat(address, 4 * i));
  } else {
    const addresses = source.ints('address').add(ids.minU(source.ints('lastElement')).mul(source.ints('stride')));
    words = gatherWords(addresses.lanes(), wordCount);
  }
  return opaqueBlack(variant.kind === 'uint' || variant.kind === 'sint').map((absent, i) =>
    i < variant.components ? decodeComponent(variant, words, i) : absent,
  );
}

function decodeComponent({ kind, bits }: VertexFormat, words: readonly I4[], component: number): I4 {
  const start = bits * component;
  const width = bits === 10 && component === 3 ? 2 : bits;
  const raised = words[start >> 5].shl(32 - width - (start & 31));
  const isSigned = kind === 'snorm' || kind === 'sscaled' || kind === 'sint';
  const value = isSigned ? raised.shr(32 - width) : raised.shrU(32 - width);
  if (kind === 'uint' || kind === 'sint') return value;
  if (kind === 'float') return bits === 16 ? fromHalf(value).bits() : value;
  const real = isSigned || width < 32 ? value.toFloat() : value.toFloatU();
  if (kind === 'unorm') return real.div(2 ** width - 1).bits();
  return (kind === 'snorm' ? real.div(2 ** (width - 1) - 1).max(-1) : real).bits();
}
