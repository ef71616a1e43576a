/** What each variable is known to hold at the point being rewritten. */
import type { Body, Value, Variable } from '../ir.ts';
import { forEachStatement } from '../walk.ts';
import type { Entry, ValueTable } from './value-table.ts';

export interface Slot {
  readonly variable: Variable;
  /** Usable only while it is visible. */
  held: Entry | undefined;
}

/** The slots that a stretch of code changed, with what they held at its end. */
export type Changes = ReadonlyMap<Slot, Entry | undefined>;

export class VariableState {
  private readonly slots = new Map<Variable, Slot>();
  private readonly elements = new Map<Variable, Variable[]>();
  private readonly changed: Slot[] = [];
  private readonly previous: (Entry | undefined)[] = [];

  /** Each array in `splittable` becomes a variable for each element. */
  constructor(
    private readonly table: ValueTable,
    private readonly splittable: ReadonlySet<Variable>,
  ) {}

  /** Undefined for an element of an array that stays whole. */
  slotOf(variable: Variable, index: Value | undefined): Slot | undefined {
    if (index) {
      if (index.op !== 'constant' || !this.splittable.has(variable)) return undefined;
      return this.slotOf(this.element(variable, index.value), undefined);
    }
    let slot = this.slots.get(variable);
    if (!slot) this.slots.set(variable, (slot = { variable, held: this.table.constant(variable.type, 0) }));
    return slot;
  }

  set(slot: Slot, entry: Entry | undefined): void {
    this.changed.push(slot);
    this.previous.push(slot.held);
    slot.held = entry;
  }

  /** For where control arrives from more than one point of `body`: a loop's head, or a block's end. */
  forgetStoredIn(body: Body): void {
    forEachStatement(body, (statement) => {
      const slot = statement.op === 'store' ? this.slotOf(statement.variable, statement.index) : undefined;
      if (slot?.held) this.set(slot, undefined);
    });
  }

  mark(): number {
    return this.changed.length;
  }

  undoSince(mark: number): Changes {
    const changes = new Map<Slot, Entry | undefined>();
    while (this.changed.length > mark) {
      const slot = this.changed.pop()!;
      if (!changes.has(slot)) changes.set(slot, slot.held);
      slot.held = this.previous.pop();
    }
    return changes;
  }

  /** Applies the changes of two branches that meet. One that jumps away, and so does not arrive, is undefined. */
  join(first: Changes | undefined, second: Changes | undefined): void {
    const [a, b] = [first ?? second, second ?? first];
    if (!a || !b) return;
    for (const [slot, entry] of a) {
      const other = b.has(slot) ? b.get(slot) : slot.held;
      this.set(slot, entry === other ? entry : undefined);
    }
    for (const [slot, entry] of b) if (!a.has(slot) && entry !== slot.held) this.set(slot, undefined);
  }

  private element(array: Variable, index: number): Variable {
    let elements = this.elements.get(array);
    if (!elements) this.elements.set(array, (elements = []));
    // With arrays inside arrays, the index counts through all of them.
    const name = array.name.replace(/\[\](?!.*\[\])/, `[${index}]`);
    return (elements[index] ??= { name, type: array.type, length: 1 });
  }
}

/** The arrays that are only ever used with constant indices. */
export function splittableArrays(body: Body): Set<Variable> {
  const fixed = new Set<Variable>();
  const indexed = new Set<Variable>();
  forEachStatement(body, (statement) => {
    if (statement.op !== 'load' && statement.op !== 'store') return;
    const index = statement.op === 'load' ? statement.args.at(0) : statement.index;
    if (index) (index.op === 'constant' ? fixed : indexed).add(statement.variable);
  });
  for (const variable of indexed) fixed.delete(variable);
  return fixed;
}
