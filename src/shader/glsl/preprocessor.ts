import { Cursor } from './cursor.ts';
import { availableExtensions, type Extension, type Version } from './dialect.ts';
import { evaluateDirective } from './directive-expression.ts';
import { fail } from './fault.ts';
import { Lexer, type Token } from './lexer.ts';
import { Macros } from './macros.ts';

export interface Preprocessed {
  /** Each carries its line of the source text, whatever `#line` says. */
  readonly tokens: readonly Token[];
  readonly version: Version;
  readonly extensions: ReadonlySet<Extension>;
}

interface Conditional {
  readonly line: number;
  readonly outerActive: boolean;
  taken: boolean;
  hadElse: boolean;
}

const spell = (tokens: readonly Token[]) => tokens.map((token) => token.text).join(' ');

class Preprocessor {
  private readonly lexer: Lexer;
  private readonly macros = new Macros();
  private readonly conditionals: Conditional[] = [];
  private readonly extensions = new Set<Extension>();
  private readonly output: Token[] = [];
  /** Text is expanded only when a macro is about to change, as a macro call may span lines and conditionals. */
  private pending: Token[] = [];
  private available: readonly Extension[] = [];
  private version: Version | undefined;
  private active = true;

  constructor(
    source: string,
    private readonly enabledInContext?: readonly string[],
  ) {
    this.lexer = new Lexer(source);
  }

  run(): Preprocessed {
    const { lexer } = this;
    while (!lexer.done) {
      if (lexer.takeHash()) this.directive(lexer.line, lexer.readLine([]));
      else if (this.active) lexer.readLine(this.pending);
      else lexer.skipLine();
    }
    const open = this.conditionals.at(-1);
    if (open) fail(open.line, 'this #if has no #endif');
    const version = this.version ?? this.setVersion(100);
    this.flush();
    return { tokens: this.output, version, extensions: this.extensions };
  }

  private flush(): void {
    this.macros.expand(this.pending, this.output);
    this.pending = [];
  }

  private setVersion(version: Version): Version {
    this.version = version;
    this.available = availableExtensions(version, this.enabledInContext);
    this.macros.predefine('__VERSION__', version);
    for (const name of ['GL_ES', 'GL_FRAGMENT_PRECISION_HIGH', ...this.available]) this.macros.predefine(name, 1);
    return version;
  }

  private directive(line: number, tokens: readonly Token[]): void {
    if (tokens.length === 0) return;
    const name = tokens[0].text;
    const rest = tokens.slice(1);
    if (name === 'version' && this.active) return this.versionDirective(line, spell(rest));
    if (!this.version) this.setVersion(100);
    switch (name) {
      case 'if':
      case 'ifdef':
      case 'ifndef':
        this.conditionals.push({ line, outerActive: this.active, taken: false, hadElse: false });
        return this.branch(name, line, rest);
      case 'elif':
      case 'else':
        return this.branch(name, line, rest);
      case 'endif':
        this.active = (this.conditionals.pop() ?? fail(line, '#endif without #if')).outerActive;
        return;
      default:
        if (this.active) this.command(name, line, rest);
    }
  }

  private versionDirective(line: number, text: string): void {
    if (this.version || this.pending.length > 0) fail(line, '#version must come first');
    if (text !== '100' && text !== '300 es') fail(line, `version '${text}' is not supported; use 100 or 300 es`);
    this.setVersion(text === '100' ? 100 : 300);
  }

  private branch(name: string, line: number, rest: readonly Token[]): void {
    const conditional = this.conditionals.at(-1) ?? fail(line, `#${name} without #if`);
    if (conditional.hadElse) fail(line, `#${name} after #else`);
    conditional.hadElse = name === 'else';
    this.active = conditional.outerActive && !conditional.taken && this.holds(name, line, rest);
    conditional.taken ||= this.active;
  }

  private holds(name: string, line: number, rest: readonly Token[]): boolean {
    if (name === 'else') return true;
    if (name === 'ifdef' || name === 'ifndef') {
      return this.macros.has(this.macroName(name, line, rest).text) === (name === 'ifdef');
    }
    const cursor = new Cursor(this.macros.expand(rest, [], true), line);
    const value = evaluateDirective(cursor);
    if (!cursor.atEnd()) cursor.unexpected('the end of the line');
    return value !== 0;
  }

  private macroName(directive: string, line: number, rest: readonly Token[]): Token {
    return rest[0]?.kind === 'name' ? rest[0] : fail(line, `#${directive} needs a name`);
  }

  private command(name: string, line: number, rest: readonly Token[]): void {
    this.flush();
    switch (name) {
      case 'define':
        return this.macros.define(this.macroName(name, line, rest), rest.slice(1));
      case 'undef':
        return this.macros.undefine(this.macroName(name, line, rest));
      case 'extension':
        return this.extension(line, rest);
      case 'line': {
        const cursor = new Cursor(this.macros.expand(rest, []), line);
        this.macros.lineOffset = evaluateDirective(cursor) - this.lexer.line;
        if (!cursor.atEnd()) this.macros.predefine('__FILE__', evaluateDirective(cursor) >>> 0);
        return;
      }
      case 'pragma':
        return;
      case 'error':
        return fail(line, `#error ${spell(rest)}`);
      default:
        fail(line, `unknown directive #${name}`);
    }
  }

  private extension(line: number, rest: readonly Token[]): void {
    const [, name, behaviour] =
      /^(\w+) : (require|enable|warn|disable)$/.exec(spell(rest)) ?? fail(line, 'malformed #extension');
    const named = this.available.filter((extension) => name === 'all' || name === extension);
    if (name === 'all' && (behaviour === 'require' || behaviour === 'enable')) {
      fail(line, "'all' takes only warn or disable");
    }
    if (named.length === 0 && behaviour === 'require') fail(line, `extension ${name} is not available`);
    for (const extension of named) {
      if (behaviour === 'disable') this.extensions.delete(extension);
      else this.extensions.add(extension);
    }
  }
}

export function preprocess(source: string, enabledInContext?: readonly string[]): Preprocessed {
  return new Preprocessor(source, enabledInContext).run();
}
