import type { Builder } from './builder.ts';
import { constant } from './fold.ts';
import type { BinaryOp, ScalarType, UnaryOp, Value } from './ir.ts';

/** The scalars of a value of any type. Matrices are column-major. */
export type Vector = readonly Value[];

/** A number stands for a scalar of the other operand's type, and a scalar is repeated to the other's length. */
export type Operand = Vector | number;

function component(vector: Vector, index: number): Value {
  return vector[vector.length === 1 ? 0 : index];
}

function typeOf(a: Operand, b: Operand): ScalarType {
  if (typeof a !== 'number') return a[0].type;
  return typeof b === 'number' ? 'float' : b[0].type;
}

function toVector(operand: Operand, type: ScalarType): Vector {
  return typeof operand === 'number' ? [constant(type, operand)] : operand;
}

/** Vector instructions, each built as one group of scalar operations. */
export class VectorMath {
  constructor(readonly builder: Builder) {}

  unary(op: UnaryOp, a: Vector, type?: ScalarType): Vector {
    this.builder.nextGroup();
    return a.map((value) => this.builder.unary(op, value, type));
  }

  binary(op: BinaryOp, a: Operand, b: Operand): Vector {
    const type = typeOf(a, b);
    const left = toVector(a, type);
    const right = toVector(b, type);
    const result: Value[] = [];
    this.builder.nextGroup();
    for (let i = 0; i < left.length || i < right.length; i++) {
      result.push(this.builder.binary(op, component(left, i), component(right, i)));
    }
    return result;
  }

  select(condition: Vector, whenTrue: Operand, whenFalse: Operand): Vector {
    const type = typeOf(whenTrue, whenFalse);
    const a = toVector(whenTrue, type);
    const b = toVector(whenFalse, type);
    this.builder.nextGroup();
    return Array.from({ length: Math.max(condition.length, a.length, b.length) }, (_, i) =>
      this.builder.select(component(condition, i), component(a, i), component(b, i)),
    );
  }

  convert(a: Vector, type: ScalarType): Vector {
    this.builder.nextGroup();
    return a.map((value) => this.builder.convert(value, type));
  }

  /** Combines the components from first to last, as part of the instruction that made them. */
  reduce(op: BinaryOp, a: Vector): Vector {
    return [a.reduce((total, value) => this.builder.binary(op, total, value))];
  }

  add(a: Operand, b: Operand): Vector {
    return this.binary('add', a, b);
  }

  sub(a: Operand, b: Operand): Vector {
    return this.binary('sub', a, b);
  }

  mul(a: Operand, b: Operand): Vector {
    return this.binary('mul', a, b);
  }

  div(a: Operand, b: Operand): Vector {
    return this.binary('div', a, b);
  }

  less(a: Operand, b: Operand): Vector {
    return this.binary('lt', a, b);
  }

  dot(a: Vector, b: Vector): Vector {
    return this.reduce('add', this.mul(a, b));
  }

  /** A NaN in `x` gives the bound, as on GPUs, whose `saturate` shaders lean on to hide NaNs. */
  clamp(x: Vector, low: Operand, high: Operand): Vector {
    return this.binary('min', high, this.binary('max', low, x));
  }

  /** The product of two matrices, where `inner` is the left one's columns and the right one's rows. */
  matrixProduct(left: Vector, right: Vector, inner: number): Vector {
    const rows = left.length / inner;
    const result: Value[] = [];
    for (let start = 0; start < right.length; start += inner) {
      const term = (k: number) => this.mul(left.slice(k * rows, (k + 1) * rows), [right[start + k]]);
      let column = term(0);
      for (let k = 1; k < inner; k++) column = this.add(column, term(k));
      result.push(...column);
    }
    return result;
  }
}
