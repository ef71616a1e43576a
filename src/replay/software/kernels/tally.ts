import { Variable, when } from '../../../wasm/control.ts';
import { I32 } from '../../../wasm/scalars.ts';
import { I4 } from '../../../wasm/vectors.ts';
import { DRAW, planeOffset, SLOT, TALLY, THREAD } from '../memory/records.ts';

/** A mask per sample, as the bits of `QUAD.coverage`. */
export function coverageBits(masks: readonly I4[]): I32 {
  return masks.map((mask, sample) => mask.signBits().shl(4 * sample)).reduce((a, b) => a.or(b));
}

export function coverageMask(bits: I32, sample: number): I4 {
  const lanes = I4.of([1, 2, 4, 8].map((lane) => lane << (4 * sample)));
  return I4.splat(bits).and(lanes).eq(lanes);
}

/** The lanes that have any sample. */
export function anySample(masks: readonly I4[]): I4 {
  return masks.reduce((a, b) => a.or(b));
}

/** A draw's counts, kept in locals until the kernel ends. */
export class Tally {
  private readonly counts = {
    fragments: new Variable(I32.of(0)),
    fragmentsShaded: new Variable(I32.of(0)),
    samplesPassed: new Variable(I32.of(0)),
  };
  private readonly ties = new Variable(I4.of(0));

  constructor(
    private readonly thread: I32,
    private readonly draw: I32,
  ) {}

  covered(laneBits: I32): void {
    this.counts.fragments.update((total) => total.add(laneBits.countOnes()));
  }

  shaded(quad: I32, lanes: I4): void {
    this.counts.fragmentsShaded.update((total) => total.add(lanes.signBits().countOnes()));
    when(DRAW.at(this.draw).int('countsOverdraw'), () => {
      const address = this.thread.add(quad.shl(4));
      I4.load(address, planeOffset(SLOT.overdraw)).sub(lanes).store(address, planeOffset(SLOT.overdraw));
    });
  }

  passed(sampleBits: I32): void {
    this.counts.samplesPassed.update((total) => total.add(sampleBits.countOnes()));
  }

  tied(lanes: I4): void {
    this.ties.update((before) => before.or(lanes));
  }

  save(): void {
    const record = TALLY.at(THREAD.at(this.thread).int('tallies').add(DRAW.at(this.draw).int('tally')));
    for (const name of ['fragments', 'fragmentsShaded', 'samplesPassed'] as const) {
      record.increase(name, this.counts[name].get());
    }
    record.set('depthTies', record.int('depthTies').or(this.ties.get().any()));
  }
}
