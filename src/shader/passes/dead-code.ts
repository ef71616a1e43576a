/** Removes what no output, discard or jump depends on, in one walk from the end. */
import type { Block, Body, Label, Loop, Statement, Value, Variable } from '../ir.ts';
import { forEachStatement } from '../walk.ts';
import type { Allowance } from './allowance.ts';

/** One bit for each variable. Being immutable, it costs nothing to keep across a branch. */
type VariableSet = bigint;

/** A loop whose live variables have not settled after this many walks keeps all that it reads. */
const PATIENCE = 6;

/** Further variables get no bit and count as always live, which keeps the sets small. */
const MOST_TRACKED = 4096;

class DeadCode {
  /** The variables whose present values are read later. */
  private live: VariableSet = 0n;
  private readonly bits = new Map<Variable, VariableSet>();
  private readonly needed = new Set<Value>();
  private readonly liveAfter = new Map<Label, VariableSet>();
  private readonly liveAtHead = new Map<Loop, VariableSet>();

  constructor(private readonly allowance: Allowance) {}

  body(body: Body): Body {
    const kept: Statement[] = [];
    for (let i = body.length - 1; i >= 0; i--) {
      const statement = this.statement(body[i]);
      if (statement) kept.push(statement);
    }
    return kept.toReversed();
  }

  private statement(statement: Statement): Statement | undefined {
    switch (statement.op) {
      case 'store': {
        const { variable, value, index } = statement;
        const isLive = this.isLive(variable);
        if (!isLive && this.allowance.take('drop a dead store')) return undefined;
        this.needed.add(value);
        if (index) this.needed.add(index);
        else if (isLive) this.live ^= this.bitOf(variable);
        return statement;
      }
      case 'output':
        this.needed.add(statement.value);
        return statement;
      case 'if': {
        const after = this.live;
        const whenTrue = this.body(statement.whenTrue);
        const beforeTrue = this.live;
        this.live = after;
        const whenFalse = this.body(statement.whenFalse);
        this.live |= beforeTrue;
        if (whenTrue.length + whenFalse.length === 0 && this.allowance.take('drop an empty if')) return undefined;
        this.needed.add(statement.condition);
        return { ...statement, whenTrue, whenFalse };
      }
      case 'block':
        if (
          statement.body.at(-1)?.op === 'loop' &&
          !this.hasEffect(statement) &&
          this.allowance.take('drop an idle loop')
        )
          return undefined;
        this.liveAfter.set(statement.label, this.live);
        return { ...statement, body: this.body(statement.body) };
      case 'loop':
        return this.loop(statement);
      case 'exit':
        this.live = this.liveAfter.get(statement.label)!;
        return statement;
      case 'discard':
        // Fragments around it may still take derivatives of this one's values, so they stay live.
        return statement;
      default:
        if (!this.needed.has(statement) && this.allowance.take('drop an unused value')) return undefined;
        for (const argument of statement.args) if (argument.op !== 'constant') this.needed.add(argument);
        if (statement.op === 'load') this.live |= this.bitOf(statement.variable);
        return statement;
    }
  }

  private loop(loop: Loop): Loop {
    let atHead = this.liveAtHead.get(loop) ?? 0n;
    for (let walks = 1; ; walks++) {
      const known = this.bits.size;
      this.live = atHead;
      const body = this.body(loop.body);
      this.live |= atHead;
      if (this.live === atHead && this.bits.size === known) {
        this.liveAtHead.set(loop, atHead);
        return { ...loop, body };
      }
      atHead = this.live;
      if (walks === PATIENCE) {
        forEachStatement(loop.body, (inner) => inner.op === 'load' && (atHead |= this.bitOf(inner.variable)));
      }
    }
  }

  /** A loop's counter keeps itself live, so a loop that nothing depends on has to be looked for. */
  private hasEffect(block: Block): boolean {
    const inner = new Set([block.label]);
    let found = false;
    forEachStatement(block.body, (statement) => {
      if (statement.op === 'block') inner.add(statement.label);
      else if (statement.op === 'exit') found ||= !inner.has(statement.label);
      else if (statement.op === 'store') found ||= this.isLive(statement.variable);
      else found ||= statement.op === 'discard';
    });
    return found;
  }

  private isLive(variable: Variable): boolean {
    const bit = this.bits.get(variable);
    return bit !== undefined && (this.live & bit) === bit;
  }

  private bitOf(variable: Variable): VariableSet {
    let bit = this.bits.get(variable);
    if (bit === undefined)
      this.bits.set(variable, (bit = this.bits.size < MOST_TRACKED ? 1n << BigInt(this.bits.size) : 0n));
    return bit;
  }
}

export function removeDeadCode(body: Body, allowance: Allowance): Body {
  return new DeadCode(allowance).body(body);
}
