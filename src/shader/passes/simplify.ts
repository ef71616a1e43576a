/** One forward walk that rebuilds a shader: it folds branches, turns small ifs into selects and unrolls loops. */
import { NO_ARGS } from '../fold.ts';
import type { Block, Body, If, Label, Loop, Statement } from '../ir.ts';
import { endsInJump, isValue } from '../walk.ts';
import type { Allowance } from './allowance.ts';
import { costOf } from './cost.ts';
import { Emitter } from './emitter.ts';
import type { Entry } from './value-table.ts';
import { splittableArrays, type Changes, type Slot } from './variable-state.ts';

/** The generator skips a branch that no lane takes. That beats computing both sides once they cost this much. */
const DEAREST_SELECT = 20;
/** All lanes agree on a uniform condition, so there a real branch is nearly free. */
const DEAREST_UNIFORM_SELECT = 3;
const MOST_TURNS = 64;
/** A loop that may stop early gains little from unrolling. */
const MOST_UNCERTAIN_TURNS = 8;
/** Statements walked in turns of loops, kept or not. This bounds the time that nested loops can take. */
const MOST_UNROLLING_WORK = 100_000;

interface Branch {
  readonly body: Body;
  readonly entries: readonly Entry[];
  /** Undefined if it never reaches its end. */
  readonly changes: Changes | undefined;
}

/** What running a branch in every lane would cost; infinite if it must not be. */
function speculationCost({ body, entries }: Branch): number {
  const isPlain = (statement: Statement) =>
    statement.op === 'store' ? !statement.index : isValue(statement) && statement.op !== 'sample';
  if (!body.every(isPlain)) return Infinity;
  return entries.reduce((sum, entry) => sum + (entry.uniform ? 0 : costOf(entry.value)), 0);
}

class Simplifier {
  private readonly emitter: Emitter;
  private readonly labels = new Map<Label, { label: Label; exits: number }>();
  private readonly notUnrollable = new Set<Loop>();
  private unrollingWork = 0;

  constructor(
    root: Body,
    private readonly allowance: Allowance,
    private unrollBudget: number,
  ) {
    const splittable = [...splittableArrays(root)].filter(() => allowance.take('split an array'));
    this.emitter = new Emitter(allowance, new Set(splittable));
  }

  run(root: Body): Body {
    this.body(root);
    return this.emitter.output;
  }

  /** Like each rule below, it tells whether control can reach the end. */
  private body(body: Body): boolean {
    for (const statement of body) if (!this.statement(statement)) return false;
    return true;
  }

  private statement(statement: Statement): boolean {
    const { emitter } = this;
    switch (statement.op) {
      case 'if':
        return this.if(statement);
      case 'block':
        return this.block(statement);
      case 'loop':
        return this.loop(statement);
      case 'exit': {
        const target = this.labels.get(statement.label)!;
        target.exits++;
        emitter.output.push({ ...statement, label: target.label });
        return false;
      }
      case 'discard':
        emitter.output.push(statement);
        return false;
      case 'store':
        emitter.store(statement);
        return true;
      case 'output':
        emitter.output.push({ ...statement, value: emitter.entryOf(statement.value).value });
        return true;
      default:
        emitter.value(statement);
        return true;
    }
  }

  /** Rewrites a body on its own, and leaves the state as it was before. */
  private branch(body: Body): Branch {
    const { table, variables, output } = this.emitter;
    const [start, values, stores] = [output.length, table.mark(), variables.mark()];
    const reachesEnd = this.body(body);
    const changes = variables.undoSince(stores);
    return { body: output.splice(start), entries: table.hideSince(values), changes: reachesEnd ? changes : undefined };
  }

  private if(statement: If): boolean {
    const { emitter } = this;
    let { whenTrue, whenFalse } = statement;
    let condition = emitter.entryOf(statement.condition);
    if (condition.value.op === 'constant' && this.allowance.take('decide an if')) {
      return this.body(condition.value.value ? whenTrue : whenFalse);
    }
    if (condition.value.op === 'not' && this.allowance.take('swap branches')) {
      [condition, whenTrue, whenFalse] = [condition.args[0], whenFalse, whenTrue];
    }

    const yes = this.branch(whenTrue);
    const no = this.branch(whenFalse);
    const dearest = condition.uniform ? DEAREST_UNIFORM_SELECT : DEAREST_SELECT;
    if (speculationCost(yes) + speculationCost(no) <= dearest && this.allowance.take('turn an if into selects')) {
      this.select(statement, condition, yes, no);
      return true;
    }
    emitter.output.push({ ...statement, condition: condition.value, whenTrue: yes.body, whenFalse: no.body });
    emitter.variables.join(yes.changes, no.changes);
    return Boolean(yes.changes ?? no.changes);
  }

  /** Runs both branches. None of their loads follows a store to its variable, as those have been forwarded. */
  private select(origin: If, condition: Entry, yes: Branch, no: Branch): void {
    const { emitter } = this;
    const stored = new Set<Slot>();
    for (const { body, entries } of [yes, no]) {
      emitter.table.show(entries);
      for (const statement of body) {
        if (statement.op === 'store') stored.add(emitter.variables.slotOf(statement.variable, undefined)!);
        else emitter.output.push(statement);
      }
    }
    const { line, group } = origin;
    for (const slot of stored) {
      const sides = [yes, no].map(({ changes }) => changes?.get(slot) ?? emitter.loadSlot(slot, origin));
      const like = { op: 'select', type: slot.variable.type, args: NO_ARGS, line, group } as const;
      emitter.storeSlot(slot, emitter.arithmetic(like, [condition, ...sides]), origin);
    }
  }

  private block(block: Block): boolean {
    const { table, variables, output } = this.emitter;
    const [start, values] = [output.length, table.mark()];
    // Each unrolled copy gets a label of its own.
    const target = { label: { name: block.label.name }, exits: 0 };
    this.labels.set(block.label, target);
    let reachesEnd = this.body(block.body);
    const last = output.at(-1);
    if (last?.op === 'exit' && last.label === target.label && this.allowance.take('drop a last exit')) {
      output.pop();
      target.exits--;
      reachesEnd = true;
    }
    if (target.exits === 0 && this.allowance.take('flatten a block')) return reachesEnd;

    const body = output.splice(start);
    table.hideSince(values);
    variables.forgetStoredIn(body);
    output.push({ ...block, label: target.label, body });
    return true;
  }

  private loop(loop: Loop): boolean {
    if (this.unroll(loop)) return false;
    this.emitter.variables.forgetStoredIn(loop.body);
    const { body } = this.branch(loop.body);
    this.emitter.output.push({ ...loop, body });
    return true;
  }

  /** Writes turns out until one jumps away for certain, and takes them all back if that does not happen in budget. */
  private unroll(loop: Loop): boolean {
    const { emitter, unrollBudget: budget } = this;
    if (budget <= 0 || this.notUnrollable.has(loop) || !this.allowance.take('unroll a loop')) return false;
    const { table, variables, output, cost } = emitter;
    const [start, values, stores] = [output.length, table.mark(), variables.mark()];
    const tests = loop.body.flatMap((statement) =>
      statement.op === 'if' && (endsInJump(statement.whenTrue) || endsInJump(statement.whenFalse))
        ? [statement.condition]
        : [],
    );

    for (let turns = 1; this.unrollingWork < MOST_UNROLLING_WORK; turns++) {
      const before = output.length;
      if (!this.body(loop.body)) {
        this.unrollBudget = budget - (emitter.cost - cost);
        return true;
      }
      this.unrollingWork += loop.body.length + output.length - before;
      const certain = tests.filter((test) => emitter.entryOf(test).value.op === 'constant').length;
      const mostTurns = certain === tests.length ? MOST_TURNS : MOST_UNCERTAIN_TURNS;
      if (certain === 0 || turns > mostTurns || emitter.cost - cost > budget) break;
    }

    output.length = start;
    table.hideSince(values);
    variables.undoSince(stores);
    emitter.cost = cost;
    this.unrollBudget = budget;
    this.notUnrollable.add(loop);
    return false;
  }
}

/** `unrollBudget` is the cost that unrolled loops may come to in all. Every statement of the result is new. */
export function simplify(body: Body, allowance: Allowance, unrollBudget = 0): Body {
  return new Simplifier(body, allowance, unrollBudget).run(body);
}
