/** Turns early exits into if/else, and removes the blocks that nothing exits any more. */
import type { Body, Label, Statement } from '../ir.ts';
import type { Allowance } from './allowance.ts';

/** Each early exit that is removed nests what follows it; past this depth the exits stay. */
const DEEPEST_NESTING = 48;

/** The labels that an exit need not name here, as running off the end of the body reaches the same point. */
type Tail = readonly Label[];

function alwaysLeaves(body: Body, tail: Tail): boolean {
  const last = body.at(-1);
  if (last?.op === 'if') return alwaysLeaves(last.whenTrue, tail) && alwaysLeaves(last.whenFalse, tail);
  return last?.op === 'exit' && tail.includes(last.label);
}

export function simplifyStructure(root: Body, allowance: Allowance): Body {
  const exited = new Set<Label>();

  const rewrite = (body: Body, tail: Tail, depth: number, output: Statement[] = []): Statement[] => {
    for (let i = 0; i < body.length; i++) {
      const statement = body[i];
      const { op } = statement;
      if (op === 'exit' || op === 'discard') {
        if (op === 'exit' && tail.includes(statement.label) && allowance.take('drop an idle exit')) break;
        if (op === 'exit') exited.add(statement.label);
        output.push(statement);
        break;
      }
      if (op !== 'if' && op !== 'block' && op !== 'loop') {
        output.push(statement);
        continue;
      }

      const next = body.at(i + 1);
      const isLast = !next || (next.op === 'exit' && tail.includes(next.label));
      const innerTail = isLast ? tail : [];
      if (op === 'loop') {
        output.push({ ...statement, body: rewrite(statement.body, [], depth + 1) });
      } else if (op === 'block') {
        const start = output.length;
        rewrite(statement.body, [...innerTail, statement.label], depth, output);
        // A jump must stay last in its body, so a block that ends in one is left for the next pass.
        const jumps = output.length > start && ['exit', 'discard'].includes(output[output.length - 1].op);
        if (exited.has(statement.label) || jumps || !allowance.take('unwrap a block')) {
          output.push({ ...statement, body: output.splice(start) });
        }
      } else {
        let { whenTrue, whenFalse } = statement;
        const trueLeaves = alwaysLeaves(whenTrue, tail);
        const takesRest =
          !isLast &&
          depth < DEEPEST_NESTING &&
          (trueLeaves || alwaysLeaves(whenFalse, tail)) &&
          allowance.take('move code into a branch');
        if (takesRest && trueLeaves) whenFalse = whenFalse.concat(body.slice(i + 1));
        else if (takesRest) whenTrue = whenTrue.concat(body.slice(i + 1));
        const branchTail = takesRest ? tail : innerTail;
        whenTrue = rewrite(whenTrue, branchTail, depth + 1);
        whenFalse = rewrite(whenFalse, branchTail, depth + 1);
        output.push({ ...statement, whenTrue, whenFalse });
        if (takesRest) break;
      }
    }
    return output;
  };

  return rewrite(root, [], 0);
}
