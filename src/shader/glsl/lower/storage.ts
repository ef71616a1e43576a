/** Lays variables, uniforms and uniform blocks out as places. */
import type { Builder } from '../../builder.ts';
import { constant } from '../../fold.ts';
import type { Value, Variable } from '../../ir.ts';
import type { Binding } from '../interface.ts';
import { componentOffset, layOutStruct, strideOf } from '../std140.ts';
import type { UniformBlock } from '../tree.ts';
import { arrayType, componentName, type NumericType, type Type } from '../types.ts';
import { aggregatePlace, CellPlace, valuePlace, type Cell, type Layout, type Place } from './place.ts';

interface Address {
  readonly fixed: number;
  /** An int to add, where an index is not constant. */
  readonly varying?: Value;
}

function addressOf(builder: Builder, start: number, indices: readonly Value[], strides: readonly number[]): Address {
  let fixed = start;
  let varying: Value | undefined;
  indices.forEach((index, i) => {
    if (index.op === 'constant') {
      fixed += index.value * strides[i];
    } else {
      const term = strides[i] === 1 ? index : builder.binary('mul', index, constant('int', strides[i]));
      varying = varying ? builder.binary('add', varying, term) : term;
    }
  });
  return { fixed, varying };
}

function addressValue(builder: Builder, { fixed, varying }: Address): Value {
  if (!varying) return constant('int', fixed);
  return fixed === 0 ? varying : builder.binary('add', varying, constant('int', fixed));
}

function components<T>({ size }: NumericType, make: (component: number) => T): T[] {
  const made = [];
  for (let component = 0; component < size; component++) made.push(make(component));
  return made;
}

function aggregate(type: Type, parts: readonly Layout[]): Layout {
  return (indices) => aggregatePlace(type, parts, indices);
}

class VariableCell implements Cell {
  constructor(
    private readonly builder: Builder,
    private readonly variable: Variable,
    private readonly index: Value | undefined,
  ) {}

  read(): Value {
    return this.builder.load(this.variable, this.index);
  }

  write(value: Value): void {
    this.builder.store(this.variable, value, this.index);
  }
}

/** `length` and `strides` are those of the arrays around this part, which share one IR variable for each scalar. */
function variableLayout(builder: Builder, type: Type, name: string, length: number, strides: number[]): Layout {
  if (type.kind === 'array') {
    const inner = [...strides.map((stride) => stride * type.length), 1];
    return aggregate(type, [variableLayout(builder, type.element, `${name}[]`, length * type.length, inner)]);
  }
  if (type.kind !== 'numeric') {
    const fields = type.kind === 'struct' ? type.fields : [];
    const parts = fields.map((field) => variableLayout(builder, field.type, `${name}.${field.name}`, length, strides));
    return aggregate(type, parts);
  }
  const variables = components(type, (i) => ({ name: componentName(name, type, i), type: type.scalar, length }));
  return (indices) => {
    const index = length > 1 ? addressValue(builder, addressOf(builder, 0, indices, strides)) : undefined;
    const cells = variables.map((variable) => new VariableCell(builder, variable, index));
    return new CellPlace(builder, type, cells);
  };
}

export function variablePlace(builder: Builder, type: Type, name: string): Place {
  return variableLayout(builder, type, name, 1, [])([]);
}

const wordsOf = (type: Type) => type.size - type.samplers;

/** Words and samplers are both numbered in the order of declaration, with no padding. */
function uniformLayout(builder: Builder, type: Type, start: Binding, elements: readonly Type[]): Layout {
  if (type.kind === 'array') {
    return aggregate(type, [uniformLayout(builder, type.element, start, [...elements, type.element])]);
  }
  if (type.kind === 'struct') {
    let next = start;
    const parts = type.fields.map((field) => {
      const part = uniformLayout(builder, field.type, next, elements);
      next = { slot: next.slot + wordsOf(field.type), sampler: next.sampler + field.type.samplers };
      return part;
    });
    return aggregate(type, parts);
  }
  if (type.kind !== 'numeric') {
    const strides = elements.map((element) => element.samplers);
    return (indices) =>
      valuePlace(builder, type, [addressValue(builder, addressOf(builder, start.sampler, indices, strides))]);
  }
  return (indices) => {
    const { fixed, varying } = addressOf(builder, start.slot, indices, elements.map(wordsOf));
    const cells = components(type, (i) => ({ read: () => builder.input('uniform', type.scalar, fixed + i, varying) }));
    return new CellPlace(builder, type, cells);
  };
}

export function uniformPlace(builder: Builder, type: Type, binding: Binding): Place {
  return uniformLayout(builder, type, binding, [])([]);
}

interface BlockPosition {
  readonly slot: number;
  readonly word: number;
  readonly strides: readonly number[];
  readonly rowMajor: boolean;
}

function blockLayout(builder: Builder, type: Type, position: BlockPosition): Layout {
  const { slot, word, strides, rowMajor } = position;
  if (type.kind === 'array') {
    const inner = { ...position, strides: [...strides, strideOf(type, rowMajor)] };
    return aggregate(type, [blockLayout(builder, type.element, inner)]);
  }
  if (type.kind === 'struct') {
    const { offsets } = layOutStruct(type, rowMajor);
    const parts = type.fields.map((field, i) =>
      blockLayout(builder, field.type, {
        slot,
        word: word + offsets[i],
        strides,
        rowMajor: field.rowMajor ?? rowMajor,
      }),
    );
    return aggregate(type, parts);
  }
  const numeric = type as NumericType;
  return (indices) => {
    const { fixed, varying } = addressOf(builder, word, indices, strides);
    const cells = components(numeric, (i) => {
      const address = { fixed: fixed + componentOffset(numeric, i, rowMajor), varying };
      return { read: () => builder.input('blockUniform', numeric.scalar, slot, addressValue(builder, address)) };
    });
    return new CellPlace(builder, type, cells);
  };
}

/** The place of a block's instance, of an array of them, or of the members of a block that has no instance. */
export function blockPlace(builder: Builder, block: UniformBlock, firstSlot: number): Place {
  const instances: Place[] = [];
  const instance = (index: number) =>
    (instances[index] ??= blockLayout(builder, block.type, {
      slot: firstSlot + index,
      word: 0,
      strides: [],
      rowMajor: false,
    })([]));
  if (!block.arrayLength) return instance(0);
  // The checker allows only constant indices here.
  const type = arrayType(block.type, block.arrayLength, block.line);
  return aggregatePlace(type, [([index]) => instance(index.op === 'constant' ? index.value : 0)], []);
}
