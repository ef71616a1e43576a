import { constant } from '../../fold.ts';
import type { Label } from '../../ir.ts';
import type { Vector } from '../../vector-math.ts';
import type { Expression, LoopStatement, Statement } from '../tree.ts';
import { lowerExpression } from './expressions.ts';
import type { Activation, Lowering } from './lowering.ts';

/** Where each kind of jump goes. The checker has made sure that those used exist. */
interface Targets {
  readonly activation?: Activation;
  readonly break?: Label;
  readonly continue?: Label;
}

export function lowerStatements(lowering: Lowering, body: readonly Statement[], targets: Targets): void {
  for (const statement of body) {
    if (lowering.builder.ended) return;
    lowering.enter(statement.line, 0);
    lowering.leave(lowerStatement(lowering, statement, targets));
  }
}

function lowerStatement(lowering: Lowering, statement: Statement, targets: Targets): void {
  const { builder } = lowering;
  const evaluate = (expression: Expression) => {
    const value = lowerExpression(lowering, expression);
    builder.line = statement.line;
    return value;
  };
  builder.line = statement.line;
  switch (statement.kind) {
    case 'expression':
      lowerExpression(lowering, statement.expression);
      return;
    case 'declare': {
      const { symbol, initialiser } = statement;
      const value = initialiser && evaluate(initialiser);
      // An earlier initialiser may have called a function that uses this global.
      const place = symbol.storage === 'global' ? lowering.placeOf(symbol) : lowering.declare(symbol);
      return value ? lowering.write(place, value) : lowering.clear(place, symbol.type);
    }
    case 'if':
      return builder.if(
        evaluate(statement.test)[0],
        () => lowerStatements(lowering, statement.yes, targets),
        () => lowerStatements(lowering, statement.no, targets),
      );
    case 'loop':
      return lowerLoop(lowering, statement, targets);
    case 'switch':
      return lowerSwitch(lowering, evaluate(statement.selector), statement, targets);
    case 'return': {
      const { result, label } = targets.activation!;
      if (statement.value) lowering.write(result, evaluate(statement.value));
      return builder.exit(label);
    }
    case 'break':
    case 'continue':
      return builder.exit(targets[statement.kind]!);
    case 'discard':
      return builder.discard();
  }
}

function lowerLoop(lowering: Lowering, { test, testsFirst, body, step }: LoopStatement, outer: Targets): void {
  const { builder } = lowering;
  lowering.loops++;
  builder.block('break', (breakLabel) => {
    const targets = { ...outer, break: breakLabel };
    builder.loop(() => {
      if (testsFirst) lowerStatements(lowering, test, targets);
      builder.block('continue', (label) => lowerStatements(lowering, body, { ...targets, continue: label }));
      if (step) lowerExpression(lowering, step);
      if (!testsFirst) lowerStatements(lowering, test, targets);
    });
  });
  lowering.loops--;
}

/** A flat run of ifs: a section runs if one of its labels matches, or if the one before it ran and fell through. */
function lowerSwitch(lowering: Lowering, selector: Vector, statement: Statement & { kind: 'switch' }, outer: Targets) {
  const { builder, math } = lowering;
  const matches = (label: number) => math.binary('eq', selector, label);
  const cases = statement.sections.flatMap(({ labels }) => labels.filter((label) => label !== 'default'));
  const matchesNone = () => math.unary('not', math.reduce('or', [constant('bool', 0), ...cases.flatMap(matches)]));
  builder.block('switch', (label) => {
    let fallingThrough: Vector = [];
    for (const { labels, body } of statement.sections) {
      builder.line = statement.line;
      const tests = labels.flatMap((value) => (value === 'default' ? matchesNone() : matches(value)));
      const [runs] = math.reduce('or', [...fallingThrough, ...tests]);
      builder.if(runs, () => {
        lowerStatements(lowering, body, { ...outer, break: label });
        fallingThrough = builder.ended ? [] : [runs];
      });
    }
  });
}
