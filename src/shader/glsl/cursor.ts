import { fail, LIMITS } from './fault.ts';
import type { Token } from './lexer.ts';

/** How tightly each binary operator binds, in the language and in `#if` alike. */
export const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  ['||', '^^', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'].flatMap((operators, level) =>
    operators.split(' ').map((operator) => [operator, level + 1] as const),
  ),
);

/** A position in a list of tokens. */
export class Cursor {
  /** The next token to be taken. */
  token: Token;
  private position = 0;
  private depth = 0;
  private readonly end: Token;

  constructor(
    private readonly tokens: readonly Token[],
    lastLine: number,
  ) {
    this.end = { kind: 'end', text: '', line: lastLine, start: 0 };
    this.token = this.peek(0);
  }

  peek(ahead: number): Token {
    const position = this.position + ahead;
    return position < this.tokens.length ? this.tokens[position] : this.end;
  }

  take(): Token {
    const { token } = this;
    this.position++;
    this.token = this.peek(0);
    return token;
  }

  at(text: string): boolean {
    return this.token.text === text;
  }

  atEnd(): boolean {
    return this.token === this.end;
  }

  atName(ahead = 0): boolean {
    const { kind } = this.peek(ahead);
    return kind === 'name' || kind === 'frozen';
  }

  accept(text: string): boolean {
    if (this.token.text !== text) return false;
    this.take();
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.unexpected(`'${text}'`);
  }

  unexpected(expected: string): never {
    fail(this.token.line, `expected ${expected} but found ${this.atEnd() ? 'the end' : `'${this.token.text}'`}`);
  }

  /** Brackets a recursive rule with `leave`, so that no source can overflow the stack. */
  enter(): void {
    if (++this.depth > LIMITS.nesting) fail(this.token.line, 'the code is nested too deeply');
  }

  leave<T>(result: T): T {
    this.depth--;
    return result;
  }
}
