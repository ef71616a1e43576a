import { ANY_LENGTH, LITERALS, MATRIX, SCALAR, VECTOR } from './operations.ts';
import type { Random } from './random.ts';
import { commaList, glsl, textOf, type Part, type Phrase } from './syntax.ts';
import { construct, matrix, membersOf, reaches, vector, zeroOf, BOOL, INT } from './types.ts';
import type { Base, Scope, Type, Variable } from './types.ts';

const BASES: Record<string, Base> = { f: 'float', w: 'float', i: 'int', u: 'uint', b: 'bool' };

function phrase(type: Type, parts: Part, sort = type.name): Phrase {
  return { sort, simplest: textOf(zeroOf(type)), parts: [parts] };
}

/** Makes expressions with no side effects, of the names in one scope. */
export class Expressions {
  constructor(
    private readonly random: Random,
    private readonly scope: Scope,
  ) {}

  of(type: Type, depth: number): Phrase {
    return phrase(type, depth <= 0 || this.random.oneIn(6) ? this.leaf(type, depth) : this.compound(type, depth - 1));
  }

  /** The variable, or a part of it, that is of the wanted type. */
  partOf({ name, type }: Pick<Variable, 'name' | 'type'>, wanted: Type, written: boolean, index: Indexer): Part {
    return [name, this.path(type, wanted, written, index)];
  }

  /** Fills the holes in one of the templates of `operations.ts`. */
  fill(template: string, type: Type & { size: number }, depth: number): Part {
    const columns = type.kind === 'matrix' ? type.columns : 1;
    const lengths: Record<string, number> = { s: type.size, c: columns, n: this.random.between(2, 4) };
    const pieces = template.replaceAll('$', type.name).split(/\{(\w+)\}/);
    return pieces.map((piece, i) => {
      if (i % 2 === 0) return piece;
      const [letter, ...letters] = piece.split('');
      const [length = type.size, rows] = letters.map((given) => lengths[given] ?? Number(given));
      if (letter === 'm') return this.of(matrix(length, rows), depth);
      if (letter === 'w') return this.untidy(length, depth);
      if (letter !== 't') return this.of(vector(BASES[letter], length), depth);
      return this.of(type.kind === 'vector' ? vector(type.base, length) : type, depth);
    });
  }

  private untidy(size: number, depth: number): Phrase {
    const type = { ...vector('float', size), size };
    const parts = depth <= 0 ? this.of(type, 0) : this.operation('w', type, depth - 1);
    return phrase(type, parts, `untidy ${type.name}`);
  }

  private operation(letter: string, type: Type & { size: number }, depth: number): Part {
    const templates = [...ANY_LENGTH[letter], ...(type.size === 1 ? SCALAR : VECTOR)[letter]];
    return this.fill(this.random.pick(templates), type, depth);
  }

  private compound(type: Type, depth: number): Part {
    const { random } = this;
    const functions = this.scope.functions.filter(({ pure, result }) => pure && result && reaches(result, type, false));
    if (functions.length > 0 && random.oneIn(8)) {
      const { name, parameters, result } = random.pick(functions);
      const args = commaList(parameters.map((parameter) => this.of(parameter.type, depth - 1)));
      return [glsl`${name}(${args})`, this.path(result!, type, false, this.indexer(depth))];
    }
    // WebGL has no `?:` on arrays and structs.
    if (!('size' in type)) return construct(type, (member) => this.of(member, depth - 1));
    if (random.oneIn(12)) return glsl`(${this.of(BOOL, depth)} ? ${this.of(type, depth)} : ${this.of(type, depth)})`;
    if (type.size > 1 && random.oneIn(8)) return construct(type, (member) => this.of(member, depth - 1));
    if (type.name === 'bool' && random.oneIn(10)) {
      const compared = random.pick(this.scope.variables);
      return glsl`(${compared.name} ${random.pick(['==', '!='])} ${this.of(compared.type, 0)})`;
    }
    if (type.kind === 'matrix') return this.fill(random.pick(MATRIX), type, depth);
    return this.operation(type.base[0], type, depth);
  }

  private leaf(type: Type, depth: number): Part {
    const variables = this.scope.variables.filter((variable) => reaches(variable.type, type, false));
    if (variables.length === 0 || this.random.oneIn(5)) return this.literal(type);
    // The latest are the most local, and would otherwise seldom be read.
    const variable = this.random.pick(this.random.oneIn(2) ? variables : variables.slice(-3));
    return this.partOf(variable, type, false, this.indexer(depth));
  }

  literal(type: Type): Part {
    if (type.kind === 'vector' && type.size === 1) return this.random.pick(LITERALS[type.base]);
    return construct(type, (member) => this.literal(member));
  }

  indexer(depth: number): Indexer {
    return (length) =>
      depth < -1 || this.random.oneIn(2)
        ? String(this.random.below(length))
        : glsl`INDEX(${this.of(INT, depth - 1)}, ${String(length)})`;
  }

  private path(type: Type, wanted: Type, written: boolean, index: Indexer): Part {
    const { random } = this;
    const members = membersOf(type);
    if (type.name === wanted.name && (type.kind !== 'vector' || type.size === 1 || !random.oneIn(3))) return '';
    if (type.kind === 'vector' && wanted.kind === 'vector') {
      if (wanted.size === 1 && random.oneIn(4)) return glsl`[${index(type.size)}]`;
      const unused = 'xyzw'.slice(0, type.size).split('');
      const next = () => (written ? unused.splice(random.below(unused.length), 1)[0] : random.pick(unused));
      return `.${Array.from({ length: wanted.size }, next).join('')}`;
    }
    const chosen = random.pick([...members.keys()].filter((k) => reaches(members[k], wanted, written)));
    const step = type.kind === 'struct' ? `.m${chosen}` : glsl`[${index(members.length)}]`;
    return [step, this.path(members[chosen], wanted, written, index)];
  }
}

/** Gives an index below `length`. */
type Indexer = (length: number) => Part;
