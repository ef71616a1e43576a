import { fail, LIMITS } from './fault.ts';
import type { Token } from './lexer.ts';

interface Macro {
  /** Undefined for a macro that takes no argument list. */
  readonly parameters?: readonly string[];
  readonly body: readonly Token[];
  readonly predefined: boolean;
  expanding: boolean;
}

interface Context {
  readonly tokens: readonly Token[];
  readonly macro?: Macro;
  position: number;
}

/** Tokens still to be scanned: the text, under the replacements of the macros being expanded. */
class Input {
  private readonly outer: Context[] = [];
  private top: Context;

  constructor(tokens: readonly Token[]) {
    this.top = { tokens, macro: undefined, position: 0 };
  }

  push(tokens: readonly Token[], macro: Macro): void {
    macro.expanding = true;
    this.outer.push(this.top);
    this.top = { tokens, macro, position: 0 };
  }

  peek(): Token | undefined {
    while (this.top.position === this.top.tokens.length) {
      if (!this.top.macro) return undefined;
      this.top.macro.expanding = false;
      this.top = this.outer.pop()!;
    }
    return this.top.tokens[this.top.position];
  }

  next(): Token | undefined {
    const token = this.peek();
    if (token) this.top.position++;
    return token;
  }
}

const numberToken = (value: number, line: number): Token => ({ kind: 'number', text: `${value}`, line, start: 0 });
const spelling = (macro: Macro) => `${macro.parameters?.join()}:${macro.body.map((token) => token.text).join(' ')}`;

function readParameters(tokens: readonly Token[], line: number): { parameters: string[]; end: number } {
  const close = tokens.findIndex((token) => token.text === ')');
  const list = tokens.slice(1, close);
  const wellFormed = list.every((token, i) => (i % 2 === 0 ? token.kind === 'name' : token.text === ','));
  if (close < 0 || !wellFormed || list.at(-1)?.text === ',') fail(line, 'malformed macro parameters');
  const parameters = list.filter((_, i) => i % 2 === 0).map((token) => token.text);
  if (new Set(parameters).size < parameters.length) fail(line, 'two macro parameters have the same name');
  return { parameters, end: close + 1 };
}

export class Macros {
  /** What `#line` adds to a line of the text to give `__LINE__`. */
  lineOffset = 0;
  private readonly table = new Map<string, Macro>();
  private work = 0;

  constructor() {
    this.predefine('__LINE__', 0);
    this.predefine('__FILE__', 0);
  }

  has(name: string): boolean {
    return this.table.has(name);
  }

  predefine(name: string, value: number): void {
    this.table.set(name, { parameters: undefined, body: [numberToken(value, 0)], predefined: true, expanding: false });
  }

  define(name: Token, rest: readonly Token[]): void {
    this.checkChangeable(name);
    const takesArguments = rest[0]?.text === '(' && rest[0].start === name.start + name.text.length;
    const { parameters, end } = takesArguments ? readParameters(rest, name.line) : { parameters: undefined, end: 0 };
    const macro = { parameters, body: rest.slice(end), predefined: false, expanding: false };
    const earlier = this.table.get(name.text);
    if (earlier && spelling(earlier) !== spelling(macro)) fail(name.line, `macro '${name.text}' is redefined`);
    this.table.set(name.text, macro);
  }

  undefine(name: Token): void {
    this.checkChangeable(name);
    this.table.delete(name.text);
  }

  /** Appends `tokens` with all macros replaced. In a condition, `defined` is replaced too. */
  expand(tokens: readonly Token[], output: Token[], inCondition = false, depth = 0): Token[] {
    const input = new Input(tokens);
    for (let token = input.next(); token; token = input.next()) {
      const macro = token.kind === 'name' ? this.table.get(token.text) : undefined;
      if (!macro) {
        output.push(inCondition && token.text === 'defined' ? this.readDefined(input, token.line) : token);
      } else if (macro.expanding) {
        output.push({ ...token, kind: 'frozen' });
      } else if (token.text === '__LINE__') {
        output.push(numberToken(token.line + this.lineOffset, token.line));
      } else if (!macro.parameters) {
        input.push(this.substitute(macro, [], token.line), macro);
      } else if (input.peek()?.text === '(') {
        if (depth > LIMITS.nesting) fail(token.line, 'macro calls are nested too deeply');
        const { args, line } = this.readArguments(input, token, macro.parameters.length);
        const expanded = args.map((argument) => this.expand(argument, [], inCondition, depth + 1));
        input.push(this.substitute(macro, expanded, line), macro);
      } else {
        output.push(token);
      }
    }
    return output;
  }

  private checkChangeable({ text, line }: Token): void {
    if (this.table.get(text)?.predefined || text.startsWith('GL_') || text === 'defined') {
      fail(line, `the macro name '${text}' is reserved`);
    }
  }

  private readDefined(input: Input, line: number): Token {
    const first = input.next();
    const name = first?.text === '(' ? input.next() : first;
    if (name?.kind !== 'name' || (name !== first && input.next()?.text !== ')')) fail(line, "'defined' needs a name");
    return numberToken(Number(this.has(name.text)), line);
  }

  /** `line` is that of the closing bracket, which the replacement takes. */
  private readArguments(input: Input, call: Token, count: number): { args: Token[][]; line: number } {
    const args: Token[][] = [[]];
    let line;
    input.next();
    for (let open = 1; ;) {
      const token = input.next() ?? fail(call.line, `the call of macro '${call.text}' is never closed`);
      line = token.line;
      this.charge(1, line);
      if (token.text === '(') open++;
      else if (token.text === ')' && --open === 0) break;
      if (token.text === ',' && open === 1) args.push([]);
      else args[args.length - 1].push(this.table.get(token.text)?.expanding ? { ...token, kind: 'frozen' } : token);
    }
    const given = count === 0 && args.length === 1 && args[0].length === 0 ? 0 : args.length;
    if (given !== count) fail(call.line, `macro '${call.text}' takes ${count} arguments, not ${given}`);
    return { args, line };
  }

  private substitute(macro: Macro, args: readonly Token[][], line: number): Token[] {
    const result: Token[] = [];
    for (const { kind, text, start } of macro.body) {
      const parameter = kind === 'name' && macro.parameters ? macro.parameters.indexOf(text) : -1;
      this.charge(1 + (parameter < 0 ? 0 : args[parameter].length) + (args.length >> 4), line);
      if (parameter < 0) result.push({ kind, text, line, start });
      else for (const token of args[parameter]) result.push(token);
    }
    return result;
  }

  private charge(tokens: number, line: number): void {
    this.work += tokens;
    if (this.work > LIMITS.tokens) fail(line, 'macros expand to too much text');
  }
}
