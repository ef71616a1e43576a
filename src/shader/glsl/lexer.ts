import { fail, LIMITS } from './fault.ts';

export interface Token {
  /** A `frozen` name was met inside its own macro, and is never expanded again. */
  readonly kind: 'name' | 'frozen' | 'number' | 'symbol' | 'end';
  readonly text: string;
  readonly line: number;
  /** Position in the text, which tells `#define f(x)` from `#define f (x)`. */
  readonly start: number;
}

const NEWLINE = 10;
const SPACE = 32;
const HASH = 35;
const STAR = 42;
const DOT = 46;
const SLASH = 47;

const NUMBER = /0[xX]\w*|[\d.]+(?:[eE][+-]\d)?[\w.]*/y;
const OPERATOR = /<<=?|>>=?|\+\+|--|&&|\|\||\^\^|[-+*/%<>=!&|^]=|[^]/y;
const PUNCTUATION = new Set([...'(),;.[]{}'].map((character) => character.charCodeAt(0)));

const isDigit = (code: number) => code >= 48 && code <= 57;
const isLetter = (code: number) => (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;

/** Joins lines that end in a backslash, and adds the breaks back afterwards so that later lines keep their numbers. */
function joinContinuedLines(text: string): string {
  if (!text.includes('\\\n')) return text;
  let owed = 0;
  return text.replace(/\\?\n/g, (lineBreak) => {
    owed++;
    if (lineBreak !== '\n') return '';
    const breaks = '\n'.repeat(owed);
    owed = 0;
    return breaks;
  });
}

/** Reads a source a line at a time, so that lines in inactive branches are never split into tokens. */
export class Lexer {
  line = 1;
  private position = 0;
  private tokensRead = 0;
  private readonly text: string;

  constructor(source: string) {
    this.text = joinContinuedLines(source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  }

  get done(): boolean {
    return this.position >= this.text.length;
  }

  /** At the start of a line: takes its `#`, if it has one. */
  takeHash(): boolean {
    if (this.skipBlanks() !== HASH) return false;
    this.position++;
    return true;
  }

  /** Appends the tokens of the rest of the line. */
  readLine(tokens: Token[]): Token[] {
    for (let code = this.skipBlanks(); code !== NEWLINE; code = this.skipBlanks()) tokens.push(this.readToken(code));
    this.position++;
    this.line++;
    return tokens;
  }

  skipLine(): void {
    while (this.skipBlanks() !== NEWLINE) this.position++;
    this.position++;
    this.line++;
  }

  private readToken(first: number): Token {
    const { text, line, position: start } = this;
    if (++this.tokensRead > LIMITS.tokens) fail(line, 'the source is too long');
    let kind: Token['kind'] = 'symbol';
    let end = start + 1;
    if (isLetter(first)) {
      kind = 'name';
      while (end < text.length && (isLetter(text.charCodeAt(end)) || isDigit(text.charCodeAt(end)))) end++;
    } else if (isDigit(first) || (first === DOT && isDigit(text.charCodeAt(end)))) {
      kind = 'number';
      end = this.endOf(NUMBER);
    } else if (!PUNCTUATION.has(first)) {
      end = this.endOf(OPERATOR);
    }
    if (end - start > LIMITS.tokenLength) fail(line, 'a name or number is too long');
    this.position = end;
    return { kind, text: text.slice(start, end), line, start };
  }

  private endOf(pattern: RegExp): number {
    pattern.lastIndex = this.position;
    pattern.test(this.text);
    return pattern.lastIndex;
  }

  /** Skips spaces and comments, and gives the next character; the end of the text reads as a line break. */
  private skipBlanks(): number {
    const { text } = this;
    while (this.position < text.length) {
      const code = text.charCodeAt(this.position);
      if (code <= SPACE && code !== NEWLINE) this.position++;
      else if (code !== SLASH || !this.skipComment()) return code;
    }
    return NEWLINE;
  }

  private skipComment(): boolean {
    const { text, position } = this;
    const second = text.charCodeAt(position + 1);
    if (second === SLASH) {
      const end = text.indexOf('\n', position);
      this.position = end < 0 ? text.length : end;
    } else if (second === STAR) {
      const end = text.indexOf('*/', position + 2);
      if (end < 0) fail(this.line, 'this comment is never closed');
      for (let i = position; i < end; i++) if (text.charCodeAt(i) === NEWLINE) this.line++;
      this.position = end + 2;
    }
    return this.position !== position;
  }
}

/** The value of a decimal, octal or hexadecimal integer with an optional `u`; undefined for any other text. */
export function integerValue(token: Token): number | undefined {
  const match = /^(?:0[xX]([\da-fA-F]+)|(0[0-7]*)|([1-9]\d*))[uU]?$/.exec(token.text);
  if (!match) return undefined;
  const value = match[1] ? parseInt(match[1], 16) : match[2] ? parseInt(match[2], 8) : Number(match[3]);
  if (value > 0xffffffff) fail(token.line, `${token.text} does not fit in 32 bits`);
  return value;
}
