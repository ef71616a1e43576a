import { constant, foldExactly, NO_ARGS } from './fold.ts';
import type { Arithmetic, BinaryOp, Body, BuiltinName, Input, Label, Output, Sample } from './ir.ts';
import type { ScalarType, Statement, UnaryOp, Value, Variable } from './ir.ts';
import { endsInJump } from './walk.ts';

/** Appends statements to the body being built, stamped with the current line and group. */
export class Builder {
  line = 0;
  group = 0;
  /** Statements built so far, in all bodies. */
  count = 0;
  body: Statement[] = [];

  constructor(private readonly fold = foldExactly) {}

  /** Whether the body has ended in an exit or a discard, after which nothing may be added. */
  get ended(): boolean {
    return endsInJump(this.body);
  }

  /** Starts a vector instruction. */
  nextGroup(): void {
    this.group++;
  }

  /** Runs `build` with `body` as the body being built. */
  within(body: Statement[], build: () => void): Body {
    const outer = this.body;
    this.body = body;
    build();
    this.body = outer;
    return body;
  }

  unary(op: UnaryOp, operand: Value, type = operand.type): Value {
    return this.arithmetic(op, type, [operand]);
  }

  binary(op: BinaryOp, left: Value, right: Value): Value {
    const compares = op === 'eq' || op === 'ne' || op === 'lt' || op === 'le';
    return this.arithmetic(op, compares ? 'bool' : left.type, [left, right]);
  }

  select(condition: Value, whenTrue: Value, whenFalse: Value): Value {
    if (condition.op === 'constant') return condition.value ? whenTrue : whenFalse;
    const args = [condition, whenTrue, whenFalse];
    return this.add({ op: 'select', type: whenTrue.type, args, line: this.line, group: this.group });
  }

  convert(value: Value, type: ScalarType): Value {
    if (value.type === type) return value;
    const betweenIntegers = (type === 'int' && value.type === 'uint') || (type === 'uint' && value.type === 'int');
    return this.unary(betweenIntegers ? 'bitcast' : 'convert', value, type);
  }

  input(op: Input['op'], type: ScalarType, slot: number, offset?: Value): Value {
    const input: Input = { op, type, args: offset ? [offset] : NO_ARGS, line: this.line, group: this.group, slot };
    return op === 'uniform' && !offset ? input : this.add(input);
  }

  /** A varying's value at some distance from the pixel's centre. */
  interpolate({ type, slot }: Input, x: Value, y: Value): Value {
    return this.add({ op: 'varying', type, args: [x, y], line: this.line, group: this.group, slot });
  }

  builtin(name: BuiltinName, type: ScalarType): Value {
    return this.add({ op: 'builtin', type, args: NO_ARGS, line: this.line, group: this.group, name });
  }

  sample(read: Pick<Sample, 'type' | 'args' | 'sampler' | 'mode' | 'offset'>, channels: number): Value[] {
    const { line, group } = this;
    const { type, sampler, mode, offset } = read;
    const args = [this.add({ op: 'sample', type, args: read.args, line, group, sampler, mode, offset })];
    return Array.from({ length: channels }, (_, channel) =>
      this.add({ op: 'channel', type, args, line, group, channel }),
    );
  }

  load(variable: Variable, index?: Value): Value {
    const args = index ? [index] : NO_ARGS;
    return this.add({ op: 'load', type: variable.type, args, line: this.line, group: this.group, variable });
  }

  store(variable: Variable, value: Value, index?: Value): void {
    this.add({ op: 'store', variable, value, index, line: this.line, group: this.group });
  }

  output(target: Output['target'], slot: number, value: Value): void {
    this.add({ op: 'output', target, slot, value, line: this.line, group: this.group });
  }

  if(condition: Value, buildTrue: () => void, buildFalse?: () => void): void {
    const { line, group } = this;
    const whenTrue = this.within([], buildTrue);
    const whenFalse = buildFalse ? this.within([], buildFalse) : [];
    this.add({ op: 'if', condition, whenTrue, whenFalse, line, group });
  }

  block(name: string, build: (label: Label) => void): void {
    const { line, group } = this;
    const label = { name };
    this.add({ op: 'block', label, body: this.within([], () => build(label)), line, group });
  }

  loop(build: () => void): void {
    const { line, group } = this;
    this.add({ op: 'loop', body: this.within([], build), line, group });
  }

  exit(label: Label): void {
    this.add({ op: 'exit', label, line: this.line, group: this.group });
  }

  discard(): void {
    this.add({ op: 'discard', line: this.line, group: this.group });
  }

  private arithmetic(op: Arithmetic['op'], type: ScalarType, args: readonly Value[]): Value {
    const folded = this.fold(op, type, args);
    if (folded !== undefined) return constant(type, folded);
    return this.add({ op, type, args, line: this.line, group: this.group });
  }

  private add<T extends Statement>(statement: T): T {
    this.count++;
    this.body.push(statement);
    return statement;
  }
}
