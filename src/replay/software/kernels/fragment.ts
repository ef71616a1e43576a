import { count, Variable, when, type Target } from '../../../wasm/control.ts';
import { ModuleBuilder } from '../../../wasm/module.ts';
import { I32 } from '../../../wasm/scalars.ts';
import type { At } from '../../../wasm/struct.ts';
import { I4, type F4 } from '../../../wasm/vectors.ts';
import { DRAW, QUAD, SCRATCH, STATE, TRIANGLE } from '../memory/records.ts';
import { writeColor, type ColorVariant } from './blend.ts';
import { testSamples, type TestResult, type TestTiming, type TestVariant } from './depth-stencil.ts';
import { Interpolation } from './interpolation.ts';
import { runShader, type BoundProgram } from './shader-body.ts';
import { anySample, coverageBits, coverageMask, Tally } from './tally.ts';

export interface FragmentVariant extends TestVariant {
  readonly timing: TestTiming;
  readonly points: boolean;
  readonly alphaToCoverage: boolean;
  readonly colors: readonly ColorVariant[];
}

/** A module whose `fragments(thread, draw, from, to)` shades a run of queued quads into the tile. */
export function fragmentModule(program: BoundProgram, variant: FragmentVariant): ModuleBuilder {
  const module = new ModuleBuilder();
  module.define('fragments', [I32, I32, I32, I32], (thread, draw, from, to) => {
    const shading = new Shading(module, program, variant, thread, draw);
    count(from, to, QUAD.bytes, (entry, next) => shading.quad(QUAD.at(entry), next));
    if (variant.timing !== 'early') shading.tally.save();
  });
  return module;
}

/** A quad on its way through the shader. */
interface Pending {
  readonly entry: At<typeof QUAD>;
  readonly triangle: At<typeof TRIANGLE>;
  readonly index: I32;
  /** The samples that a later opaque triangle covers. */
  readonly hidden: I32;
}

class Shading {
  readonly tally: Tally;
  private readonly state: At<typeof STATE>;
  private readonly interpolation: Interpolation;
  private readonly entered = new Variable(I32.of(0));

  constructor(
    private readonly module: ModuleBuilder,
    private readonly program: BoundProgram,
    private readonly variant: FragmentVariant,
    private readonly thread: I32,
    private readonly draw: I32,
  ) {
    this.tally = new Tally(thread, draw);
    this.state = STATE.at(DRAW.at(draw).int('state'));
    this.interpolation = new Interpolation(program.plan.code.varyings, variant, thread);
  }

  quad(entry: At<typeof QUAD>, next: Target): void {
    const { samples, timing } = this.variant;
    const index = entry.int('index');
    const owners = this.perSample((sample) => I4.load(this.addressOf(index), SCRATCH.offset.owners + 16 * sample));
    const hidden = coverageBits(owners.map((owner) => owner.gt(entry.ints('serial'))));
    // A shader that can drop samples must run even where it is hidden, or the count of samples would be wrong.
    let coverage = timing === 'early' ? entry.int('coverage').and(hidden.xor(-1)) : entry.int('coverage');
    next.jumpIf(coverage.isZero());

    const triangle = TRIANGLE.at(entry.int('triangle'));
    when(triangle.address.ne(this.entered.get()), () => {
      this.interpolation.enter(triangle, this.state);
      this.entered.set(triangle.address);
    });
    const quad = { entry, triangle, index, hidden };
    if (timing === 'around') {
      coverage = coverageBits(this.test(quad, undefined, this.masksOf(coverage), false).passed);
      next.jumpIf(coverage.isZero());
    }
    if (timing === 'around' || timing === 'late') this.tally.shaded(index, anySample(this.masksOf(coverage)));

    if (samples === 1 || !this.program.plan.code.perSample) return this.shade(quad, coverage, undefined, next);
    count(0, samples, 1, (sample, nextSample) => {
      const ofSample = coverage.and(I32.of(0xf).shl(sample.shl(2)));
      nextSample.jumpIf(ofSample.isZero());
      this.shade(quad, ofSample, sample, nextSample);
    });
  }

  private shade(quad: Pending, covered: I32, sample: I32 | undefined, abandon: Target): void {
    const { module, program, variant, thread, draw, state } = this;
    const { code, linked } = program.plan;
    const { samples, timing } = variant;
    const { index } = quad;
    const input = this.interpolation.inputs(quad.triangle, index, quad.entry.int('coverage'), sample);
    const alive = new Variable(anySample(this.masksOf(covered)));
    const abandonIf = (condition: I32): void => abandon.jumpIf(condition);
    const outputs = runShader(code.fragment, program, { module, thread, draw, input, alive, abandonIf });
    // The components that an output lacks are undefined. SwiftShader and llvmpipe write zero.
    const colorAt = (words: (I4 | undefined)[], location: number): I4[] =>
      [0, 1, 2, 3].map((i) => words[4 * (linked.broadcastsColor ? 0 : location) + i] ?? I4.of(0));

    let coverage = covered;
    if (timing !== 'early') {
      const alpha = colorAt(outputs.color, 0)[3].asFloat();
      const wanted = samples > 1 ? outputs.sampleMask[0] : undefined;
      let kept = this.masksOf(covered).map((mask, i) => {
        const living = mask.and(alive.get()).and(wanted?.and(1 << i).ne(0) ?? -1);
        return variant.alphaToCoverage ? living.and(alpha.gt((i + 0.5) / samples)) : living;
      });
      if (timing !== 'earlyUnlessDropped') kept = this.test(quad, outputs.depth[0]?.asFloat(), kept, true).passed;
      const passed = coverageBits(kept);
      this.tally.passed(passed);
      coverage = passed.and(quad.hidden.xor(-1));
    }
    for (const target of variant.colors) {
      const [color, second] = [outputs.color, outputs.secondColor].map((words) => colorAt(words, target.location));
      writeColor(target, { color, second }, { thread, state, samples, index, coverage });
    }
  }

  /** `written` is the shader's own depth, if it gives one. */
  private test({ triangle, index }: Pending, written: F4 | undefined, covered: I4[], commit: boolean): TestResult {
    const depths = written ? this.perSample(() => written) : this.interpolation.sampleDepths(index);
    const back = triangle.int('inverseArea').shrU(31);
    const result = testSamples(
      this.variant,
      { state: this.state, address: this.addressOf(index), back, depths, covered },
      commit,
    );
    this.tally.tied(result.ties);
    return result;
  }

  private addressOf(index: I32): I32 {
    return this.thread.add(index.mul(16 * this.variant.samples));
  }

  private masksOf(coverage: I32): I4[] {
    return this.perSample((sample) => coverageMask(coverage, sample));
  }

  private perSample<T>(make: (sample: number) => T): T[] {
    return Array.from({ length: this.variant.samples }, (_, sample) => make(sample));
  }
}
