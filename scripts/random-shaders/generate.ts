import { Expressions } from './expressions.ts';
import { Random } from './random.ts';
import { observe, Statements, type Place } from './statements.ts';
import { commaList, glsl, statement, type Part } from './syntax.ts';
import { array, vector, INT, type Callable, type Variable } from './types.ts';

export interface RandomShader {
  readonly stage: 'vertex' | 'fragment';
  /** Declarations that end with `void run()`. */
  readonly code: Part;
}

/** `source.ts` sets these. */
const INPUTS: readonly Variable[] = [
  { name: 'given', type: array(vector('float', 4), 2), access: 'read' },
  { name: 'steps', type: vector('int', 4), access: 'read' },
  { name: 'lane', type: INT, access: 'read' },
  { name: 'noise', type: vector('uint', 4), access: 'read' },
  { name: 'spread', type: vector('float', 4), access: 'read' },
];

function defineFunction(random: Random, statements: Statements, outer: Omit<Place, 'owner'>): [Callable, Part] {
  const pure = random.oneIn(2);
  const parameters = random.several(1, 3, () => ({
    name: statements.name('p'),
    type: statements.type(),
    direction: pure ? 'in' : random.pick(['in', 'out', 'inout'] as const),
    access: 'local',
  })) satisfies (Variable & Callable['parameters'][number])[];
  const result = pure || random.oneIn(2) ? statements.type() : undefined;
  const owner = { name: statements.name('f'), result, parameters, pure };

  const outputs = parameters.filter(({ direction }) => direction === 'out');
  const start = outputs.map(({ name, type }) => glsl`${name} = ${statements.value(outer, type)};\n`);
  const place = { ...outer, owner, variables: [...outer.variables, ...parameters] };
  const body = statements.block(place, 4, (end) => (result ? glsl`return ${statements.value(end, result)};\n` : ''));
  const list = commaList(parameters.map(({ direction, type, name }) => `${direction} ${type.name} ${name}`));
  return [owner, statement(glsl`${result?.name ?? 'void'} ${owner.name}(${list}) {\n${start}${body}}`)];
}

export function randomShader(seed: number): RandomShader {
  const random = new Random(seed);
  const stage = random.oneIn(4) ? 'vertex' : 'fragment';
  const statements = new Statements(random, stage === 'fragment');
  const structs = random.several(0, 2, () => {
    const [name, fields] = [statements.name('S'), random.several(1, 3, () => statements.type())];
    statements.structs.push({ kind: 'struct', name, fields });
    return statement(`struct ${name} { ${fields.map((field, k) => `${field.name} m${k}; `).join('')}};`);
  });

  const inputs = { variables: INPUTS, functions: [] };
  const constant: Variable = { name: statements.name('c'), type: statements.type(), access: 'read' };
  const literal = new Expressions(random, inputs).literal(constant.type);
  const globals = random.several<Variable>(2, 4, () => ({
    name: statements.name('g'),
    type: statements.type(),
    access: 'global',
  }));
  const declarations = [
    statement(glsl`const ${constant.type.name} ${constant.name} = ${literal};`),
    globals.map(({ name, type }) => statement(`${type.name} ${name};`)),
  ];

  const functions: Callable[] = [];
  const place = { variables: [constant, ...INPUTS, ...globals], functions, jumps: [], depth: 2 };
  const definitions = random.several(1, 3, () => {
    const [callable, definition] = defineFunction(random, statements, place);
    functions.push(callable);
    return definition;
  });

  const main = { ...place, owner: { result: undefined, pure: false }, depth: 3 };
  const body = statements.block(main, 7, (end) => statement(statements.call(end, functions.at(-1)!)));
  // WebGL starts globals at zero, so the shrinker may drop these.
  const start = globals.map(({ name, type }) => statement(glsl`${name} = ${statements.value(inputs, type)};`));
  const end = globals.map(({ name, type }) => observe(name, type));
  return {
    stage,
    code: [structs, declarations, definitions, glsl`void work() {\n${body}}\nvoid run() {\n${start}work();\n${end}}\n`],
  };
}
