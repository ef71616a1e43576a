import type { Shader, Statement, Value, Variable as ShaderVariable } from '../../../shader/ir.ts';
import { ShaderError } from '../../../shader/program.ts';
import { forEachStatement } from '../../../shader/walk.ts';
import { Variable } from '../../../wasm/control.ts';
import { zeroBytes, type I32 } from '../../../wasm/scalars.ts';
import { I4 } from '../../../wasm/vectors.ts';
import { ARRAY_BYTES, SCRATCH } from '../memory/records.ts';

/** An array element, as the IR names it and as lanes. */
export interface Subscript {
  readonly value: Value;
  readonly lanes: I4;
}

/** Scalars live in locals, and arrays in the thread's memory with a vector per element. */
export class ShaderVariables {
  private readonly scalars = new Map<ShaderVariable, Variable<I4>>();
  private readonly arrays = new Map<ShaderVariable, number>();
  private arrayBytes = 0;

  constructor(
    private readonly stage: Shader['stage'],
    private readonly thread: I32,
  ) {}

  /** Call before each top-level statement. Declaring late keeps locals few. */
  declareFor(statement: Statement): void {
    forEachStatement([statement], (inner) => {
      if (inner.op !== 'load' && inner.op !== 'store') return;
      const { variable } = inner;
      if (this.scalars.has(variable) || this.arrays.has(variable)) return;
      if (variable.length === 1) return void this.scalars.set(variable, new Variable(I4.of(0)));
      const offset = SCRATCH.offset.arrays + this.arrayBytes;
      this.arrays.set(variable, offset);
      this.arrayBytes += 16 * variable.length;
      if (this.arrayBytes > ARRAY_BYTES) {
        throw new ShaderError(`its arrays hold more than ${ARRAY_BYTES / 16} numbers`, this.stage, inner.line);
      }
      zeroBytes(this.thread.add(offset), 16 * variable.length);
    });
  }

  load(variable: ShaderVariable, index: Subscript | undefined): I4 {
    const scalar = this.scalars.get(variable);
    if (scalar) return scalar.get();
    const { offset, addresses } = this.locate(variable, index);
    return addresses ? I4.gather(addresses, offset) : I4.load(this.thread, offset);
  }

  /** Writes the lanes of `mask`, or all without one. */
  store(variable: ShaderVariable, index: Subscript | undefined, value: I4, mask: I4 | undefined): void {
    const merged = mask ? mask.select(value, this.load(variable, index)) : value;
    const scalar = this.scalars.get(variable);
    if (scalar) return scalar.set(merged);
    const { offset, addresses } = this.locate(variable, index);
    if (addresses) addresses.forEach((address, lane) => merged.storeLane(lane, address, offset));
    else merged.store(this.thread, offset);
  }

  private locate(variable: ShaderVariable, index: Subscript | undefined): { offset: number; addresses?: I32[] } {
    const offset = this.arrays.get(variable) ?? 0;
    const last = variable.length - 1;
    if (!index) return { offset };
    if (index.value.op === 'constant') return { offset: offset + 16 * Math.min(index.value.value >>> 0, last) };
    const within = index.lanes
      .minU(last)
      .shl(4)
      .add(I4.of([0, 4, 8, 12]));
    return { offset, addresses: I4.splat(this.thread).add(within).lanes() };
  }
}
