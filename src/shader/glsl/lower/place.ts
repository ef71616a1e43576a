/** Places: where the scalars of a variable, or of a part of one, are read and written. */
import type { Builder } from '../../builder.ts';
import { constant } from '../../fold.ts';
import type { Value } from '../../ir.ts';
import type { Vector } from '../../vector-math.ts';
import { subscriptOf, type StructType, type Type } from '../types.ts';

/** One scalar. */
export interface Cell {
  read(): Value;
  /** Absent where the checker has ruled out assignment. */
  write?(value: Value): void;
}

export interface Place {
  cells(): readonly Cell[];
  field(index: number): Place;
  /** An element, column or component. The index is an int within range. */
  element(index: Value): Place;
}

/** A place given by all its cells. A variable index chooses among them with selects. */
export class CellPlace implements Place {
  constructor(
    private readonly builder: Builder,
    private readonly type: Type,
    private readonly all: readonly Cell[],
  ) {}

  cells(): readonly Cell[] {
    return this.all;
  }

  field(index: number): Place {
    const { fields } = this.type as StructType;
    const start = fields.slice(0, index).reduce((sum, field) => sum + field.type.size, 0);
    return this.slice(fields[index].type, start);
  }

  element(index: Value): Place {
    const { builder, all } = this;
    const { element, length } = subscriptOf(this.type)!;
    if (index.op === 'constant') return this.slice(element, index.value * element.size);

    const isAt = Array.from({ length }, (_, i) => builder.binary('eq', index, constant('int', i)));
    const cells = Array.from({ length: element.size }, (_, component): Cell => {
      const choices = isAt.map((_test, i) => all[i * element.size + component]);
      return {
        read: () =>
          choices.map((cell) => cell.read()).reduce((others, value, i) => builder.select(isAt[i], value, others)),
        write: (value) => choices.forEach((cell, i) => cell.write!(builder.select(isAt[i], value, cell.read()))),
      };
    });
    return new CellPlace(builder, element, cells);
  }

  private slice(type: Type, start: number): Place {
    return new CellPlace(this.builder, type, this.all.slice(start, start + type.size));
  }
}

export function valuePlace(builder: Builder, type: Type, values: Vector): Place {
  const cells = values.map((value) => ({ read: () => value }));
  return new CellPlace(builder, type, cells);
}

/** Gives the place of a value of some type, from the indices of the arrays around it, outermost first. */
export type Layout = (indices: readonly Value[]) => Place;

/** A struct or array whose parts are found on demand, so that reading one element of a large array stays cheap. */
export function aggregatePlace(type: Type, parts: readonly Layout[], indices: readonly Value[]): Place {
  const element = (index: Value) => parts[0]([...indices, index]);
  return {
    field: (index) => parts[index](indices),
    element,
    cells: () =>
      type.kind === 'array'
        ? Array.from({ length: type.length }, (_, i) => element(constant('int', i)).cells()).flat()
        : parts.flatMap((part) => part(indices).cells()),
  };
}
