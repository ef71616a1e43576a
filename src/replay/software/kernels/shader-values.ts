import type { Builtin, Input, Load, Sample, Value } from '../../../shader/ir.ts';
import { ModuleBuilder } from '../../../wasm/module.ts';
import { I32 } from '../../../wasm/scalars.ts';
import { I4 } from '../../../wasm/vectors.ts';
import { BLOCK, DRAW, STATE } from '../memory/records.ts';
import { arithmetic, constantOf } from './arithmetic.ts';
import type { ProgramPlan } from './program-plan.ts';
import { textureSize } from './sampler.ts';

/** The values that differ from lane to lane, which the stage supplies. */
export interface LaneValues {
  readonly coarseDerivatives: boolean;
  input(value: Input | Builtin, args: I4[]): I4;
  load(value: Load, index: I4 | undefined): I4;
  sample(value: Sample, sampler: I32, args: I4[]): I4[];
}

/** Turns the IR's values into vectors. Without `lanes` it works out the invariants; with them it reads those back. */
export class ShaderValues {
  private readonly defined = new Map<Value, I4[]>();

  constructor(
    private readonly plan: ProgramPlan,
    private readonly draw: I32,
    private readonly lanes?: LaneValues,
  ) {}

  define(value: Value): void {
    if (!this.lanes || !this.plan.invariants.has(value)) this.defined.set(value, this.evaluate(value));
  }

  /** Invariants are loaded again at each use, which is cheaper than keeping them in registers. */
  get(value: Value): I4 {
    const known = this.defined.get(value);
    if (known) return known[0];
    const offset = this.plan.prepared.get(value);
    return offset === undefined ? this.evaluate(value)[0] : I4.loadSplat(this.draw, offset);
  }

  private evaluate(value: Value): I4[] {
    if (value.op === 'constant') return [constantOf(value)];
    if (value.op === 'channel') return [this.required(this.defined.get(value.args[0]))[value.channel]];
    const args = value.args.map((arg) => this.get(arg));
    switch (value.op) {
      case 'uniform':
      case 'blockUniform': {
        const word = this.uniformWord(value, args[0]);
        return [value.type === 'bool' ? word.ne(0) : word];
      }
      case 'builtin':
        if (value.name === 'drawId' || value.name === 'viewId') return [DRAW.at(this.draw).ints(value.name)];
        if (value.name === 'depthNear' || value.name === 'depthFar') {
          return [STATE.at(DRAW.at(this.draw).int('state')).ints(value.name)];
        }
        return [this.required(this.lanes).input(value, args)];
      case 'attribute':
      case 'varying':
        return [this.required(this.lanes).input(value, args)];
      case 'load':
        return [this.required(this.lanes).load(value, args[0])];
      case 'sample': {
        const sampler = I32.load(this.draw, this.plan.layout.samplers + 4 * value.sampler);
        if (value.mode === 'size') return textureSize(sampler, args[0]);
        return this.required(this.lanes).sample(value, sampler, args);
      }
      case 'ddx':
      case 'ddy': {
        const difference = arithmetic(value, args);
        return [this.lanes?.coarseDerivatives ? difference.broadcast(0) : difference];
      }
      default:
        return [arithmetic(value, args)];
    }
  }

  private uniformWord({ op, slot }: Input, index: I4 | undefined): I4 {
    const { layout, linked } = this.plan;
    const offset = layout.uniforms + 4 * slot;
    if (!index) return I4.loadSplat(this.draw, offset);
    if (op === 'uniform') {
      const word = index.minU(linked.uniformWords - 1 - slot);
      return I4.gather(I4.splat(this.draw).add(word.shl(2)).lanes(), offset);
    }
    const block = BLOCK.at(this.draw.add(layout.blocks + slot * BLOCK.bytes));
    return I4.gather(
      block
        .ints('address')
        .add(index.minU(block.ints('lastWord')).shl(2))
        .lanes(),
    );
  }

  private required<T>(part: T | undefined): T {
    if (!part) throw new Error('The shader IR uses a value where it is not defined');
    return part;
  }
}

/** A module whose `prepare` fills in a draw's invariants from its uniforms. */
export function prepareModule(plan: ProgramPlan): ModuleBuilder {
  const module = new ModuleBuilder();
  module.define('prepare', [I32], (draw) => {
    const values = new ShaderValues(plan, draw);
    for (const value of plan.invariants) {
      values.define(value);
      const offset = plan.prepared.get(value);
      if (offset !== undefined) values.get(value).storeLane(0, draw, offset);
    }
  });
  return module;
}
