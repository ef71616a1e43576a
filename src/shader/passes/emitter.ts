/** Builds the simplified form of straight-line code: folded, shared, and with stores forwarded to loads. */
import { NO_ARGS } from '../fold.ts';
import type { Arithmetic, Load, Located, Statement, Store, Value, Variable } from '../ir.ts';
import type { Allowance } from './allowance.ts';
import { costOf } from './cost.ts';
import { inCanonicalOrder, simpler } from './identities.ts';
import { NO_ENTRIES, ValueTable, type Entry } from './value-table.ts';
import { VariableState, type Slot } from './variable-state.ts';

/** What an operation on uniforms alone adds: it takes code, but runs only once a draw. */
const UNIFORM_COST = 0.25;

const valueOf = (entry: Entry) => entry.value;

export class Emitter {
  readonly table = new ValueTable();
  readonly variables: VariableState;
  /** The body being built. */
  output: Statement[] = [];
  /** Of all values built so far. */
  cost = 0;
  private readonly replacements = new Map<Value, Entry>();

  constructor(
    private readonly allowance: Allowance,
    splittable: ReadonlySet<Variable>,
  ) {
    this.variables = new VariableState(this.table, splittable);
  }

  /** What a value of the old code has become. */
  readonly entryOf = (value: Value): Entry => this.table.placeless(value) ?? this.replacements.get(value)!;

  value(value: Value): void {
    this.replacements.set(value, this.rewrite(value));
  }

  store(store: Store): void {
    const { variable, line, group } = store;
    const entry = this.entryOf(store.value);
    const slot = this.variables.slotOf(variable, store.index);
    if (slot) return this.storeSlot(slot, entry, store);
    this.output.push({
      op: 'store',
      variable,
      value: entry.value,
      index: this.entryOf(store.index!).value,
      line,
      group,
    });
  }

  storeSlot(slot: Slot, entry: Entry, { line, group }: Located): void {
    if (slot.held === entry && this.allowance.take('drop a repeated store')) return;
    this.variables.set(slot, entry);
    this.output.push({ op: 'store', variable: slot.variable, value: entry.value, index: undefined, line, group });
  }

  loadSlot(slot: Slot, { line, group }: Located): Entry {
    if (slot.held?.visible && this.allowance.take('forward a store')) return slot.held;
    const { variable } = slot;
    const entry = this.place({ op: 'load', type: variable.type, args: NO_ARGS, line, group, variable }, NO_ENTRIES);
    this.variables.set(slot, entry);
    return entry;
  }

  /** Computes what `like` does, from other arguments. */
  arithmetic(like: Arithmetic, given: readonly Entry[]): Entry {
    const { op, type, line, group } = like;
    const args = inCanonicalOrder(op, given);
    const better = simpler(this.table, like, args);
    if (better && this.allowance.take('apply an identity')) {
      if ('id' in better) return better;
      const [cheaper, ...operands] = better;
      return this.arithmetic({ op: cheaper, type, args: NO_ARGS, line, group }, operands);
    }
    return this.existing(like, args) ?? this.place({ op, type, args: args.map(valueOf), line, group }, args);
  }

  private rewrite(value: Value): Entry {
    if (value.op === 'load') return this.load(value);
    const args = value.args.map(this.entryOf);
    switch (value.op) {
      case 'uniform': {
        const offset = args[0].value;
        if (offset.op !== 'constant') return this.copy(value, args);
        return this.entryOf({ ...value, args: NO_ARGS, slot: value.slot + offset.value });
      }
      case 'constant':
      case 'attribute':
      case 'varying':
      case 'blockUniform':
      case 'builtin':
      case 'sample':
      case 'channel':
        return this.copy(value, args);
      default:
        return this.arithmetic(value, args);
    }
  }

  private load(load: Load): Entry {
    const slot = this.variables.slotOf(load.variable, load.args.at(0));
    if (slot) return this.loadSlot(slot, load);
    const index = this.entryOf(load.args[0]);
    return this.place({ ...load, args: [index.value] }, [index]);
  }

  private copy(value: Value, args: readonly Entry[]): Entry {
    return this.existing(value, args) ?? this.place({ ...value, args: args.map(valueOf) }, args);
  }

  private existing(like: Value, args: readonly Entry[]): Entry | undefined {
    const entry = this.table.find(like, args);
    return entry && this.allowance.take('reuse a value') ? entry : undefined;
  }

  private place(value: Value, args: readonly Entry[]): Entry {
    const entry = this.table.add(value, args);
    this.output.push(value);
    this.cost += entry.uniform ? UNIFORM_COST : costOf(value);
    return entry;
  }
}
