import type { Body, Label, Shader, Statement, Value, Variable } from './ir.ts';
import { isPlaceless } from './walk.ts';

function constantText({ type, value }: Value & { op: 'constant' }): string {
  if (type === 'bool') return `${value !== 0}`;
  if (type !== 'float') return type === 'uint' ? `${value}u` : `${value}`;
  if (Number.isInteger(value) && Math.abs(value) < 1e21) return `${Object.is(value, -0) ? '-0' : value}.0`;
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return `${short}`;
  }
  return `${Number(value.toPrecision(9))}`;
}

class Printer {
  readonly lines: string[] = [];
  private readonly numbers = new Map<Value, number>();
  private readonly names = new Map<Variable | Label, string>();
  private readonly namesakes = new Map<string, number>();

  body(body: Body, indent: string): void {
    for (const statement of body) {
      this.lines.push(indent + this.heading(statement));
      if (statement.op === 'if') {
        this.body(statement.whenTrue, `${indent}  `);
        if (statement.whenFalse.length > 0) this.lines.push(`${indent}else`);
        this.body(statement.whenFalse, `${indent}  `);
      } else if (statement.op === 'block' || statement.op === 'loop') {
        this.body(statement.body, `${indent}  `);
      }
    }
  }

  private heading(statement: Statement): string {
    switch (statement.op) {
      case 'store':
        return `store ${this.element(statement.variable, statement.index)}, ${this.operand(statement.value)}`;
      case 'output':
        return `output ${statement.target} ${statement.slot}, ${this.operand(statement.value)}`;
      case 'if':
        return `if ${this.operand(statement.condition)}`;
      case 'block':
      case 'exit':
        return `${statement.op} ${this.name(statement.label)}`;
      case 'loop':
      case 'discard':
        return statement.op;
      default:
        this.numbers.set(statement, this.numbers.size);
        return `${this.operand(statement)} = ${statement.type} ${statement.op} ${this.details(statement).join(', ')}`;
    }
  }

  private details(value: Value): (string | number)[] {
    const args = value.args.map((argument) => this.operand(argument));
    if ('slot' in value) return [value.slot, ...args];
    if (value.op === 'builtin') return [value.name];
    if (value.op === 'load') return [this.element(value.variable, value.args[0])];
    if (value.op === 'channel') return [value.channel, ...args];
    if (value.op !== 'sample') return args;
    const offset = value.offset.length > 0 ? [`offset(${value.offset.join(' ')})`] : [];
    return [value.sampler, value.mode, ...args, ...offset];
  }

  private operand(value: Value): string {
    if (value.op === 'constant') return constantText(value);
    return value.op === 'uniform' && isPlaceless(value) ? `u${value.slot}` : `%${this.numbers.get(value)}`;
  }

  private element(variable: Variable, index: Value | undefined): string {
    return index ? `${this.name(variable)} at ${this.operand(index)}` : this.name(variable);
  }

  /** Inlining makes many variables and labels of one name; later ones are numbered. */
  private name(named: Variable | Label): string {
    let name = this.names.get(named);
    if (name === undefined) {
      const count = (this.namesakes.get(named.name) ?? 0) + 1;
      name = count === 1 ? named.name : `${named.name}#${count}`;
      this.namesakes.set(named.name, count);
      this.names.set(named, name);
    }
    return name;
  }
}

/** The IR as text, a statement a line. `%3` is a value and `u3` a uniform word. */
export function printShader(shader: Shader): string {
  const printer = new Printer();
  printer.body(shader.body, '');
  return printer.lines.join('\n');
}
