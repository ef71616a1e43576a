import { count, Variable, when } from '../../../wasm/control.ts';
import { ModuleBuilder } from '../../../wasm/module.ts';
import { I32 } from '../../../wasm/scalars.ts';
import { F4, I4 } from '../../../wasm/vectors.ts';
import { DRAW, QUAD, SCRATCH, STATE, TRIANGLE } from '../memory/records.ts';
import { writeColor, type ColorVariant } from './blend.ts';
import { testSamples, type TestResult, type TestTiming, type TestVariant } from './depth-stencil.ts';
import { Interpolation } from './interpolation.ts';
import { SAMPLE_POSITIONS } from './samples.ts';
import { runShader, type BoundProgram } from './shader-body.ts';
import { anySample, coverageBits, coverageMask, Tally } from './tally.ts';
import { opaqueBlack } from './texels.ts';

export interface FragmentVariant extends TestVariant {
  readonly timing: TestTiming;
  readonly points: boolean;
  readonly alphaToCoverage: boolean;
  readonly colors: readonly ColorVariant[];
}

/** A module whose `fragments(thread, draw, from, to)` shades a run of queued quads into the tile. */
export function fragmentModule(program: BoundProgram, variant: FragmentVariant): ModuleBuilder {
  const module = new ModuleBuilder();
  const { code, linked } = program.plan;
  const { samples, timing } = variant;
  const perSample = <T>(make: (sample: number) => T): T[] => SAMPLE_POSITIONS[samples].map((_, sample) => make(sample));

  module.define('fragments', [I32, I32, I32, I32], (thread, draw, from, to) => {
    const state = STATE.at(DRAW.at(draw).int('state'));
    const interpolation = new Interpolation(code.varyings, variant, thread);
    const tally = new Tally(thread, draw);
    const entered = new Variable(I32.of(0));

    count(from, to, QUAD.bytes, (entry, next) => {
      const quad = QUAD.at(entry);
      const index = quad.int('index');
      const address = thread.add(index.mul(16 * samples));
      const hidden = coverageBits(
        perSample((s) => I4.load(address, SCRATCH.offset.owners + 16 * s).gt(quad.ints('serial'))),
      );
      const visible = (bits: I32): I32 => bits.and(hidden.xor(-1));
      // A shader that can drop samples must run even where it is hidden, or the count of samples would be wrong.
      let coverage = timing === 'early' ? visible(quad.int('coverage')) : quad.int('coverage');
      next.jumpIf(coverage.isZero());

      const triangle = TRIANGLE.at(quad.int('triangle'));
      when(triangle.address.ne(entered.get()), () => {
        interpolation.enter(triangle, state);
        entered.set(triangle.address);
      });
      const inputs = interpolation.quad(triangle, index, quad.int('coverage'));
      const masks = (): I4[] => perSample((sample) => coverageMask(coverage, sample));
      const test = (depths: F4[], covered: I4[], commit: boolean): TestResult => {
        const back = triangle.int('inverseArea').shrU(31);
        const result = testSamples(variant, { state, address, back, depths, covered }, commit);
        tally.tied(result.ties);
        return result;
      };
      if (timing === 'around') {
        coverage = coverageBits(test(inputs.sampleDepths(), masks(), false).passed);
        next.jumpIf(coverage.isZero());
      }
      if (timing === 'around' || timing === 'late') tally.shaded(index, anySample(masks()));

      const alive = new Variable(anySample(masks()));
      const abandonIf = (condition: I32): void => next.jumpIf(condition);
      const outputs = runShader(code.fragment, program, {
        module,
        thread,
        draw,
        input: inputs.input,
        alive,
        abandonIf,
      });
      const colorAt = (location: number, integer: boolean): I4[] =>
        opaqueBlack(integer).map(
          (absent, i) => outputs.color[4 * (linked.broadcastsColor ? 0 : location) + i] ?? absent,
        );

      if (timing !== 'early') {
        const alpha = colorAt(0, false)[3].asFloat();
        let kept = masks().map((mask, sample) => {
          const living = mask.and(alive.get());
          return variant.alphaToCoverage ? living.and(alpha.gt((sample + 0.5) / samples)) : living;
        });
        const depth = outputs.depth[0]?.asFloat();
        if (timing !== 'earlyUnlessDropped')
          kept = test(depth ? perSample(() => depth) : inputs.sampleDepths(), kept, true).passed;
        const passed = coverageBits(kept);
        tally.passed(passed);
        coverage = visible(passed);
      }
      for (const target of variant.colors) {
        writeColor(target, colorAt(target.location, target.format.integer), {
          thread,
          state,
          samples,
          index,
          coverage,
        });
      }
    });
    if (timing !== 'early') tally.save();
  });
  return module;
}
