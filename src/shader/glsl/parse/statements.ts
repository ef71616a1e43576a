import { fail } from '../fault.ts';
import type { Expression, Statement, SwitchSection } from '../tree.ts';
import { INT, sameType, UINT, VOID, type Type } from '../types.ts';
import { acceptPrecisionStatement, atDeclaration, parseDeclarator, parseDeclarators } from './declarations.ts';
import { parseQualifiers, parseType } from './declarations.ts';
import { parseExpression } from './expressions.ts';
import { checkCondition } from './operators.ts';
import type { Parser } from './parser.ts';

/** Reads one function's body. Scopes are resolved here, so nested braces leave no trace in the tree. */
class BodyParser {
  private loops = 0;
  private switches = 0;

  constructor(
    private readonly parser: Parser,
    private readonly result: Type,
  ) {}

  /** Reads `{ … }` in the current scope. */
  braces(body: Statement[]): Statement[] {
    const { cursor } = this.parser;
    cursor.expect('{');
    while (!cursor.accept('}')) this.statement(body);
    return body;
  }

  private statement(body: Statement[]): Statement[] {
    const { parser } = this;
    const { cursor } = parser;
    const { text, line } = cursor.token;
    cursor.enter();
    if (text === '{') parser.scoped(() => this.braces(body));
    else if (cursor.accept('if')) body.push(this.ifStatement(line));
    else if (cursor.accept('for')) parser.scoped(() => this.forStatement(body, line));
    else if (cursor.accept('while')) body.push(parser.scoped(() => this.whileStatement(line)));
    else if (cursor.accept('do')) body.push(this.doStatement(line));
    else if (cursor.accept('switch')) body.push(this.switchStatement(line));
    else if (cursor.accept('return')) body.push(this.returnStatement(line));
    else if (text === 'break' || text === 'continue' || text === 'discard') body.push(this.jump(text, line));
    else if (!acceptPrecisionStatement(parser)) this.simpleStatement(body);
    return cursor.leave(body);
  }

  private simpleStatement(body: Statement[]): void {
    const { parser } = this;
    const { line } = parser.cursor.token;
    if (parser.cursor.accept(';')) return;
    if (atDeclaration(parser)) {
      const qualifiers = parseQualifiers(parser);
      if (qualifiers.storage) fail(line, 'inputs, outputs and uniforms must be declared outside functions');
      const type = parseType(parser);
      parseDeclarators(parser, () => body.push(...parseDeclarator(parser, qualifiers, type)));
    } else {
      body.push({ kind: 'expression', line, expression: parseExpression(parser) });
      parser.cursor.expect(';');
    }
  }

  private parenthesised(): Expression {
    this.parser.cursor.expect('(');
    const expression = parseExpression(this.parser);
    this.parser.cursor.expect(')');
    return expression;
  }

  private ifStatement(line: number): Statement {
    const { parser } = this;
    const test = checkCondition(this.parenthesised());
    const yes = parser.scoped(() => this.statement([]));
    const no = parser.cursor.accept('else') ? parser.scoped(() => this.statement([])) : [];
    return { kind: 'if', line, test, yes, no };
  }

  private breakUnless(test: Expression): Statement {
    const { line } = checkCondition(test);
    return { kind: 'if', line, test, yes: [], no: [{ kind: 'break', line }] };
  }

  /** A loop's condition, which may declare a variable. */
  private loopTest(): Statement[] {
    const { parser } = this;
    if (!atDeclaration(parser)) return [this.breakUnless(parseExpression(parser))];
    const { line } = parser.cursor.token;
    const [declaration] = parseDeclarator(parser, parseQualifiers(parser), parseType(parser));
    if (declaration?.kind !== 'declare' || !declaration.initialiser) fail(line, 'this condition has no value');
    const { symbol } = declaration;
    return [declaration, this.breakUnless({ kind: 'variable', type: symbol.type, line, constant: false, symbol })];
  }

  private loopBody(): Statement[] {
    this.loops++;
    const body = this.parser.scoped(() => this.statement([]));
    this.loops--;
    return body;
  }

  private forStatement(outer: Statement[], line: number): void {
    const { cursor } = this.parser;
    cursor.expect('(');
    this.simpleStatement(outer);
    const test = cursor.at(';') ? [] : this.loopTest();
    cursor.expect(';');
    const step = cursor.at(')') ? undefined : parseExpression(this.parser);
    cursor.expect(')');
    outer.push({ kind: 'loop', line, test, testsFirst: true, body: this.loopBody(), step });
  }

  private whileStatement(line: number): Statement {
    this.parser.cursor.expect('(');
    const test = this.loopTest();
    this.parser.cursor.expect(')');
    return { kind: 'loop', line, test, testsFirst: true, body: this.loopBody() };
  }

  private doStatement(line: number): Statement {
    const body = this.loopBody();
    this.parser.cursor.expect('while');
    const test = [this.breakUnless(this.parenthesised())];
    this.parser.cursor.expect(';');
    return { kind: 'loop', line, test, testsFirst: false, body };
  }

  private switchStatement(line: number): Statement {
    this.parser.require300("'switch'", line);
    const selector = this.parenthesised();
    if (selector.type !== INT && selector.type !== UINT) fail(line, `cannot switch on ${selector.type.name}`);
    this.switches++;
    const sections = this.parser.scoped(() => this.sections(selector.type));
    this.switches--;
    return { kind: 'switch', line, selector, sections };
  }

  private sections(type: Type): SwitchSection[] {
    const { cursor } = this.parser;
    const sections: SwitchSection[] = [];
    const seen = new Set<number | 'default'>();
    cursor.expect('{');
    while (!cursor.accept('}')) {
      const { text, line } = cursor.token;
      const last = sections.at(-1);
      if (text !== 'case' && text !== 'default') {
        this.statement(last?.body ?? cursor.unexpected("'case'"));
        continue;
      }
      cursor.take();
      const label = text === 'default' ? text : this.caseValue(type);
      cursor.expect(':');
      if (seen.has(label)) fail(line, `this switch has two labels for ${label}`);
      seen.add(label);
      if (last?.body.length === 0) last.labels.push(label);
      else sections.push({ labels: [label], body: [] });
    }
    return sections;
  }

  private caseValue(type: Type): number {
    const value = parseExpression(this.parser);
    if (value.type !== type) fail(value.line, `this case must be ${type.name}, not ${value.type.name}`);
    return this.parser.evaluateInteger(value, 'a case');
  }

  private returnStatement(line: number): Statement {
    const { cursor } = this.parser;
    const value = cursor.at(';') ? undefined : parseExpression(this.parser);
    const given = value?.type ?? VOID;
    if (!sameType(given, this.result)) fail(line, `this function returns ${this.result.name}, not ${given.name}`);
    cursor.expect(';');
    return { kind: 'return', line, value };
  }

  private jump(kind: 'break' | 'continue' | 'discard', line: number): Statement {
    const inFragment = this.parser.dialect.stage === 'fragment';
    const allowed = { break: this.loops + this.switches > 0, continue: this.loops > 0, discard: inFragment }[kind];
    if (!allowed) fail(line, `'${kind}' is not allowed here`);
    this.parser.cursor.take();
    this.parser.cursor.expect(';');
    return { kind, line };
  }
}

export function parseFunctionBody(parser: Parser, result: Type): Statement[] {
  return new BodyParser(parser, result).braces([]);
}
