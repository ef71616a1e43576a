import { Builder } from '../../builder.ts';
import { constant, foldAlways, foldExactly } from '../../fold.ts';
import type { Label, Statement as IrStatement } from '../../ir.ts';
import { VectorMath, type Vector } from '../../vector-math.ts';
import { BUILTIN_INPUTS } from '../builtins/variables.ts';
import { fail, LIMITS } from '../fault.ts';
import type { Linkage } from '../interface.ts';
import type { Statement, UniformBlock, Unit, VariableSymbol } from '../tree.ts';
import { containsArray, scalarTypesOf, type Type } from '../types.ts';
import { CellPlace, valuePlace, type Place } from './place.ts';
import { blockPlace, uniformPlace, variablePlace } from './storage.ts';

/** The function being inlined: where its `return` goes. */
export interface Activation {
  readonly label: Label;
  readonly result: Place;
}

/** What lowering a whole shader needs beyond what a constant expression does. */
export interface ShaderContext {
  readonly unit: Unit;
  readonly linkage: Linkage;
  /** Statements and expressions contain each other, through calls; this is the way back up. */
  lowerBody(lowering: Lowering, body: readonly Statement[], activation: Activation): void;
}

/** The state of lowering one shader or, with no `shader`, of evaluating constant expressions. */
export class Lowering {
  readonly builder: Builder;
  readonly math: VectorMath;
  /** Fills the constant arrays, before anything else runs. */
  readonly prologue: IrStatement[] = [];
  /** Loops around the code being lowered, those of its callers included. */
  loops = 0;
  private readonly places = new Map<VariableSymbol | UniformBlock, Place>();
  private depth = 0;
  private work = 0;

  constructor(readonly shader?: ShaderContext) {
    this.builder = new Builder(shader ? foldExactly : foldAlways);
    this.math = new VectorMath(this.builder);
  }

  /** Brackets the lowering of a node with `leave`, to bound both the stack and the work. */
  enter(line: number, scalars: number): void {
    this.work += 1 + (scalars >> 2);
    if (++this.depth + 4 * this.loops > LIMITS.inlinedNesting) fail(line, 'the code is nested too deeply');
    if (this.work + this.builder.count > LIMITS.operations) {
      fail(line, 'the shader is too large once its functions are inlined');
    }
  }

  leave<T>(result: T): T {
    this.depth--;
    return result;
  }

  read(place: Place): Vector {
    this.builder.nextGroup();
    return place.cells().map((cell) => cell.read());
  }

  write(place: Place, values: Vector): void {
    this.builder.nextGroup();
    place.cells().forEach((cell, i) => cell.write!(values[i]));
  }

  /** WebGL starts every variable at zero. So does the IR, but only once. */
  clear(place: Place, type: Type): void {
    if (this.loops === 0) return;
    const zeros = scalarTypesOf(type).map((scalar) => constant(scalar, 0));
    this.write(place, zeros);
  }

  temporary(type: Type, name: string): Place {
    this.work += type.size;
    return variablePlace(this.builder, type, name);
  }

  /** Gives a variable new storage, as each inlined call has its own, or makes it another name for `place`. */
  declare(symbol: VariableSymbol, place = this.temporary(symbol.type, symbol.name)): Place {
    this.places.set(symbol, place);
    return place;
  }

  placeOf(symbol: VariableSymbol): Place {
    return this.places.get(symbol) ?? this.declare(symbol, this.existingPlace(symbol));
  }

  /** The place of what has its value before the shader starts. */
  private existingPlace(symbol: VariableSymbol): Place | undefined {
    const { builder } = this;
    const { type, value, storage, block, member } = symbol;
    if (value) return this.constantPlace(symbol, value);
    if (storage === 'builtin') return this.builtinPlace(symbol);
    if (storage !== 'uniform' && storage !== 'in') return undefined;
    const binding = this.shader!.linkage.bindings.get(symbol)!;
    if (storage === 'in') return this.inputPlace(type, binding.slot);
    if (!block) return uniformPlace(builder, type, binding);
    const whole = this.places.get(block) ?? blockPlace(builder, block, binding.slot);
    this.places.set(block, whole);
    return member === undefined ? whole : whole.field(member);
  }

  /** A constant table becomes a variable, as a variable index into plain values costs a select for each. */
  private constantPlace({ type, name, line }: VariableSymbol, value: Vector): Place {
    const { builder } = this;
    if (!this.shader || !containsArray(type)) return valuePlace(builder, type, value);
    const place = this.temporary(type, name);
    const lineOfUse = builder.line;
    builder.line = line;
    builder.within(this.prologue, () => this.write(place, value));
    builder.line = lineOfUse;
    return place;
  }

  private builtinPlace({ name, type }: VariableSymbol): Place | undefined {
    const { builder } = this;
    const scalars = scalarTypesOf(type);
    const cells = BUILTIN_INPUTS.get(name)?.sources.map((source, i) => {
      return { read: () => builder.builtin(source, scalars[i]) };
    });
    if (cells && name === 'gl_DepthRange') {
      const [near, far] = cells;
      cells.push({ read: () => builder.binary('sub', far.read(), near.read()) });
    }
    return cells && new CellPlace(builder, type, cells);
  }

  private inputPlace(type: Type, first: number): Place {
    const { builder } = this;
    const isAttribute = this.shader!.unit.dialect.stage === 'vertex';
    const rows = type.kind === 'numeric' ? type.rows : 1;
    const cells = scalarTypesOf(type).map((scalar, i) => {
      const slot = isAttribute ? 4 * (first + Math.floor(i / rows)) + (i % rows) : first + i;
      return { read: () => builder.input(isAttribute ? 'attribute' : 'varying', scalar, slot) };
    });
    return new CellPlace(builder, type, cells);
  }
}
