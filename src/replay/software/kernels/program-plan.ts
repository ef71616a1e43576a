import type { BuiltinName, Output, Shader, Value } from '../../../shader/ir.ts';
import { optimizeProgram } from '../../../shader/passes/optimize.ts';
import { ShaderError, type LinkedProgram, type ProgramCode } from '../../../shader/program.ts';
import { forEachStatement, isPlaceless, isValue, operandsOf } from '../../../shader/walk.ts';
import { ATTRIBUTE, BLOCK, DRAW, MAX_VARYINGS } from '../memory/records.ts';

/** Offsets from a `DRAW` record to the bindings that follow it. */
export interface BindingLayout {
  readonly attributes: number;
  readonly blocks: number;
  /** The address of a `SAMPLER` for each. */
  readonly samplers: number;
  readonly uniforms: number;
  readonly end: number;
}

const SAME_THROUGHOUT: readonly BuiltinName[] = ['depthNear', 'depthFar', 'drawId', 'viewId'];

/** What the generator works out once for a program, whatever state it is drawn with. */
export class ProgramPlan {
  readonly code: ProgramCode;
  readonly layout: BindingLayout;
  /** Values that are the same throughout a draw, in order of definition. */
  readonly invariants = new Set<Value>();
  /** The invariants that the shaders read, and where in the draw's record each is left for them. */
  readonly prepared = new Map<Value, number>();
  readonly discards: boolean;
  readonly writesDepth: boolean;
  readonly writesSampleMask: boolean;
  /** The indices of those that the vertex shader has. */
  readonly clipDistances: number[] = [];
  /** A rough cost of one invocation, in operations. */
  readonly cost: Record<Shader['stage'], number> = { vertex: 0, fragment: 0 };
  readonly sampleCount: Record<Shader['stage'], number> = { vertex: 0, fragment: 0 };
  readonly samplersOf: Record<Shader['stage'], Set<number>> = { vertex: new Set(), fragment: new Set() };

  constructor(readonly linked: LinkedProgram) {
    this.code = optimizeProgram(linked.code());
    if (this.code.varyings.length > MAX_VARYINGS) {
      throw new ShaderError(`it reads more than ${MAX_VARYINGS} varying components`, 'fragment', 0);
    }
    const attributes = DRAW.bytes;
    const blocks = attributes + linked.attributes.length * ATTRIBUTE.bytes;
    const samplers = blocks + linked.blocks.length * BLOCK.bytes;
    const uniforms = samplers + linked.samplers.length * 4;
    const results = uniforms + linked.uniformWords * 4;
    const written = new Set<Output['target']>();
    let discards = false;

    for (const { stage, body } of [this.code.vertex, this.code.fragment]) {
      forEachStatement(body, (statement) => {
        if (isValue(statement) && this.isInvariant(statement)) return void this.invariants.add(statement);
        for (const operand of operandsOf(statement)) {
          const worthKeeping = this.invariants.has(operand) && operand.op !== 'constant' && !this.prepared.has(operand);
          if (worthKeeping) this.prepared.set(operand, results + 4 * this.prepared.size);
        }
        this.cost[stage] += statement.op === 'sample' ? 40 : 1;
        if (statement.op === 'sample') {
          this.sampleCount[stage]++;
          this.samplersOf[stage].add(statement.sampler);
        }
        discards ||= statement.op === 'discard';
        if (statement.op !== 'output') return;
        written.add(statement.target);
        if (statement.target === 'clipDistance') this.clipDistances.push(statement.slot);
      });
    }
    this.discards = discards;
    this.writesDepth = written.has('depth');
    this.writesSampleMask = written.has('sampleMask');
    this.layout = { attributes, blocks, samplers, uniforms, end: results + 4 * this.prepared.size };
  }

  private isInvariant(value: Value): boolean {
    switch (value.op) {
      case 'attribute':
      case 'varying':
      case 'load':
        return false;
      case 'builtin':
        return SAME_THROUGHOUT.includes(value.name);
      case 'sample':
        if (value.mode !== 'size') return false;
    }
    return value.args.every((arg) => this.invariants.has(arg) || isPlaceless(arg));
  }
}
