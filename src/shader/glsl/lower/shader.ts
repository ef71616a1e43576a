import { constant } from '../../fold.ts';
import type { Output, Shader } from '../../ir.ts';
import { BUILTIN_OUTPUTS, DISTANCES } from '../builtins/variables.ts';
import type { Linkage } from '../interface.ts';
import type { Unit, VariableSymbol } from '../tree.ts';
import { elementOf } from '../types.ts';
import { inline } from './expressions.ts';
import { Lowering } from './lowering.ts';
import { lowerStatements } from './statements.ts';

function lowerOutput(lowering: Lowering, symbol: VariableSymbol, target: Output['target'], first: number): void {
  const components = elementOf(symbol.type).size;
  lowering.read(lowering.placeOf(symbol)).forEach((value, i) => {
    const slot =
      target === 'color' || target === 'secondColor'
        ? 4 * (first + Math.floor(i / components)) + (i % components)
        : first + i;
    lowering.builder.output(target, slot, value);
  });
}

function lowerOutputs(lowering: Lowering, unit: Unit, { bindings, captured }: Linkage): void {
  const isVertex = unit.dialect.stage === 'vertex';
  const builtins = [...unit.used].filter(({ storage }) => storage === 'builtin');
  if (isVertex && !builtins.some(({ name }) => name === 'gl_Position')) {
    for (let slot = 0; slot < 4; slot++) lowering.builder.output('position', slot, constant('float', 0));
  }
  for (const symbol of builtins) {
    const output = BUILTIN_OUTPUTS.get(symbol.name);
    if (output) lowerOutput(lowering, symbol, output.target, 0);
  }
  for (const symbol of unit.interface) {
    const binding = bindings.get(symbol);
    if (!binding || symbol.storage !== 'out') continue;
    lowerOutput(lowering, symbol, isVertex ? 'varying' : symbol.second ? 'secondColor' : 'color', binding.slot);
    const distance = DISTANCES.get(symbol.name);
    if (distance) lowerOutput(lowering, symbol, distance, 0);
  }
  if (!isVertex) return;
  captured
    .flatMap(({ symbol, first, count }) => lowering.read(lowering.placeOf(symbol)).slice(first, first + count))
    .forEach((value, word) => lowering.builder.output('feedback', word, value));
}

export function lowerShader(unit: Unit, linkage: Linkage): Shader {
  const lowering = new Lowering({
    unit,
    linkage,
    lowerBody: (state, body, activation) => lowerStatements(state, body, { activation }),
  });
  lowerStatements(lowering, unit.initialisers, {});
  inline(lowering, unit.main, [], unit.main.line);
  lowering.builder.line = 0;
  lowerOutputs(lowering, unit, linkage);
  return { stage: unit.dialect.stage, body: lowering.prologue.concat(lowering.builder.body) };
}
