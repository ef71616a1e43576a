import { Expressions } from './expressions.ts';
import { UPDATES } from './operations.ts';
import type { Random } from './random.ts';
import { commaList, glsl, statement, type Part } from './syntax.ts';
import { array, matrix, membersOf, reaches, vector, BOOL, FLOAT, INT, UINT } from './types.ts';
import type { Callable, Scope, Type, Variable } from './types.ts';

const EXPRESSION_DEPTH = 3;

/** Where a statement stands. */
export interface Place extends Scope {
  readonly owner: Pick<Callable, 'result' | 'pure'>;
  /** Besides `return`. */
  readonly jumps: readonly string[];
  /** How many more statements may nest. */
  readonly depth: number;
}

/** Statements that mix every scalar of a value into the shader's result. */
export function observe(name: string, type: Type): Part {
  const members = membersOf(type);
  if (members.length === 0) return statement(`see(${type.name === 'float' ? 'BITS' : 'uint'}(${name}));`);
  return statement(members.map((member, k) => observe(name + (type.kind === 'struct' ? `.m${k}` : `[${k}]`), member)));
}

/** Makes statements. Side effects happen only where GLSL fixes their order, and every loop ends. */
export class Statements {
  readonly structs: Type[] = [];
  private names = 0;

  constructor(
    private readonly random: Random,
    private readonly mayDiscard: boolean,
  ) {}

  name(prefix: string): string {
    return `${prefix}${this.names++}`;
  }

  type(arrays = true): Type {
    const { random, structs } = this;
    if (arrays && random.oneIn(5)) return array(this.type(false), random.between(2, 3));
    if (structs.length > 0 && random.oneIn(6)) return random.pick(structs);
    if (random.oneIn(8)) return matrix(random.between(2, 4), random.between(2, 4));
    return vector(random.pick(['float', 'float', 'int', 'int', 'uint', 'bool']), random.pick([1, 1, 1, 2, 3, 4]));
  }

  value(place: Scope, type: Type): Part {
    return new Expressions(this.random, place).of(type, this.random.between(0, EXPRESSION_DEPTH));
  }

  /** `end` makes a last statement that sees the block's variables. */
  block(outer: Place, most: number, end?: (place: Place) => Part): Part {
    const { random } = this;
    const locals: Variable[] = [];
    // Parameters share the scope of a function's body, so only other locals may be hidden by a namesake.
    const hideable = [...new Set(outer.variables)].filter(({ name }) => name.startsWith('v'));
    const place = () => ({ ...outer, variables: [...outer.variables, ...locals], depth: outer.depth - 1 });
    const body = random.several(Math.ceil(most / 3), most, () => {
      if (!random.oneIn(4)) return statement(this.statement(place()));
      const hidden = hideable.length > 0 && random.oneIn(4) ? hideable.pop() : undefined;
      const local: Variable = hidden ?? { name: this.name('v'), type: this.type(), access: 'local' };
      // WebGL starts a variable at zero, on every turn of a loop.
      const initialiser = random.oneIn(8) ? '' : glsl` = ${this.value(place(), local.type)}`;
      const declaration = statement(glsl`${local.type.name} ${local.name}${initialiser};`);
      locals.push(local);
      return declaration;
    });
    const seen = outer.owner.pure ? [] : locals.filter(() => random.oneIn(2));
    return [body, seen.map(({ name, type }) => observe(name, type)), end?.(place()) ?? ''];
  }

  /** A call with side effects. Its outputs are parts of different variables, because their order is undefined. */
  call(place: Place, { name, parameters, result }: Callable): Part {
    const expressions = new Expressions(this.random, place);
    const free = new Set(place.variables.filter(({ access }) => access === 'local'));
    const spares: Part[] = [];
    const args = parameters.map(({ type, direction }) => {
      if (direction === 'in') return this.value(place, type);
      const fitting = [...free].filter((variable) => reaches(variable.type, type, true));
      if (fitting.length === 0) {
        const spare = this.name('v');
        spares.push(glsl`${type.name} ${spare} = ${this.value(place, type)};\n`);
        return spare;
      }
      const variable = this.random.pick(fitting);
      free.delete(variable);
      return expressions.partOf(variable, type, true, expressions.indexer(1));
    });
    const call = glsl`${name}(${commaList(args)})`;
    const condition = () => this.value(place, BOOL);
    const use = this.random.pick([
      () => glsl`${call};`,
      () => glsl`${call};`,
      () => glsl`see(uint(${condition()} && (${call}, ${condition()})));`,
      () => glsl`see(uint(${condition()} || (${call}, ${condition()})));`,
      () => glsl`see(${condition()} ? (${call}, 1u) : 2u);`,
    ]);
    const kept = this.name('v');
    const whole = result ? glsl`${result.name} ${kept} = ${call};\n${observe(kept, result)}` : glsl`${call};`;
    // WebGL allows no void or array in a sequence, nor a struct that holds an array.
    return glsl`{\n${spares}${result && 'size' in result && this.random.oneIn(2) ? use() : whole}\n}`;
  }

  private statement(place: Place): Part {
    const { random } = this;
    const callees = place.owner.pure ? [] : place.functions;
    if (callees.length > 0 && random.oneIn(10)) return this.call(place, random.pick(callees));
    if (random.oneIn(place.jumps.length > 0 ? 5 : 16)) return this.jump(place);
    if (place.depth <= 0 || random.oneIn(2)) return this.assignment(place);
    return random.pick([this.if, this.if, this.loop, this.loop, this.switch]).call(this, place);
  }

  /** Half of them are known to differ between neighbouring pixels. */
  private condition(place: Place): Part {
    const { random } = this;
    if (random.oneIn(2)) return this.value(place, BOOL);
    return glsl`((lane + ${this.value(place, INT)}) & ${random.pick(['3', '5', '9', '24'])}) == 0`;
  }

  private assignment(place: Place): Part {
    const { random } = this;
    const { pure } = place.owner;
    const writable = place.variables.filter(({ access }) => access === 'local' || (access === 'global' && !pure));
    const variable = random.pick(random.oneIn(2) ? writable : writable.slice(-3));
    let { type } = variable;
    while (membersOf(type).length > 0 && random.oneIn(2)) type = random.pick(membersOf(type));
    if (type.kind === 'vector' && random.oneIn(4)) type = vector(type.base, random.between(1, type.size));

    const expressions = new Expressions(random, place);
    if (type.kind !== 'vector' || random.oneIn(2)) {
      return glsl`${expressions.partOf(variable, type, true, expressions.indexer(1))} = ${this.value(place, type)};`;
    }
    // The index reads only what no statement changes, so the target is the same each time that it is named.
    const fixed = new Expressions(random, { variables: place.variables.filter(isReadOnly), functions: [] });
    const target = expressions.partOf(variable, type, true, fixed.indexer(1));
    const pieces = random.pick(UPDATES[type.base[0]]).split('@');
    const updated = type;
    return [pieces.map((piece, i) => [i > 0 ? target : '', expressions.fill(piece, updated, 2)]), ';'];
  }

  private jump(place: Place): Part {
    const { result, pure } = place.owner;
    if (this.mayDiscard && !pure && this.random.oneIn(8)) {
      return glsl`if (((lane + ${this.value(place, INT)}) & 7) == 0) discard;`;
    }
    const leave = result ? glsl`return ${this.value(place, result)}` : 'return';
    const jump = this.random.pick([leave, ...place.jumps, ...place.jumps]);
    const before = this.random.oneIn(2) ? statement(this.assignment(place)) : '';
    return glsl`if (${this.condition(place)}) {\n${before}${jump};\n}`;
  }

  private if(place: Place): Part {
    const last = (inner: Place) => (inner.jumps.length > 0 && this.random.oneIn(5) ? this.plainJump(inner) : '');
    const otherwise = this.random.oneIn(2) ? glsl` else {\n${this.block(place, 2, last)}}` : '';
    return glsl`if (${this.condition(place)}) {\n${this.block(place, 3, last)}}${otherwise}`;
  }

  private plainJump({ jumps }: Place): Part {
    return statement(`${this.random.pick(jumps)};`);
  }

  private loop(place: Place): Part {
    const { random } = this;
    const name = this.name('k');
    const fixed = String(random.between(1, 4));
    const turns = random.oneIn(2) ? fixed : glsl`((lane + ${this.value(place, INT)}) & 3)`;
    const body = (type: Type) => {
      const variables = [...place.variables, { name, type, access: 'read' } as const];
      return this.block({ ...place, variables, jumps: ['break', 'continue'] }, 3);
    };
    const more = () => this.condition(place);
    return random.pick([
      () => glsl`for (int ${name} = 0; ${name} < ${turns}; ${name}++) {\n${body(INT)}}`,
      () => glsl`for (int ${name} = ${turns}; ${name} > 0; ${name} -= 1) {\n${body(INT)}}`,
      () => glsl`for (uint ${name} = 1u; ${name} < 9u && !(${more()}); ${name} <<= 1) {\n${body(UINT)}}`,
      () => glsl`for (float ${name} = -0.5; ${name} < float(${turns}); ${name} += 1.25) {\n${body(FLOAT)}}`,
      () => glsl`{\nint ${name} = 0;\nwhile (${name}++ < ${turns}) {\n${body(INT)}}\n}`,
      () => glsl`{\nint ${name} = 0;\ndo {\n${body(INT)}} while (++${name} < ${turns});\n}`,
      () => glsl`for (int ${name} = 0; ; ${name}++) {\nif (${name} >= ${turns}) break;\n${body(INT)}}`,
    ])();
  }

  private switch(place: Place): Part {
    const { random } = this;
    const inner = { ...place, jumps: [...new Set([...place.jumps, 'break'])] };
    const labels = ['case 0', 'case 1', 'case 2', 'case 3', 'default'];
    const cases = random.several(2, 4, () => {
      const [label] = labels.splice(random.below(labels.length), 1);
      return glsl`${label}: {\n${this.block(inner, 2)}}\n${random.oneIn(3) ? '' : statement('break;')}`;
    });
    const selector = random.oneIn(3) ? this.value(place, INT) : glsl`lane + ${this.value(place, INT)}`;
    return glsl`switch ((${selector}) & 3) {\n${cases}}`;
  }
}

function isReadOnly({ access }: Variable): boolean {
  return access === 'read';
}
