export const COMMAND_CATEGORIES = [
  'draw',
  'clear',
  'transfer',
  'target',
  'program',
  'uniform',
  'texture',
  'vertex',
  'state',
  'resource',
  'query',
] as const;

/** `state` is the fixed-function pipeline; `resource` makes or deletes; `query` asks or waits. */
export type CommandCategory = (typeof COMMAND_CATEGORIES)[number];

/** Names one piece of API state. Commands that set the same piece have the same key. */
export type StateKey = number & { readonly unit: 'state key' };

export const NO_KEY = 0 as StateKey;

/** Many commands, as columns. */
export interface CommandLog {
  /** Indices in `COMMAND_CATEGORIES`. */
  readonly category: Uint8Array;
  readonly key: Float64Array;
  /** Four for the command, four for each argument, and the data that it carries. */
  readonly bytes: Uint32Array;
  /** 1 where the command left everything as it was. */
  readonly redundant: Uint8Array;
  text(row: number): string;
}

/** Rows `start` up to `end` of a log. */
export interface Commands {
  readonly log: CommandLog;
  readonly start: number;
  readonly end: number;
}

export interface Command {
  readonly category: CommandCategory;
  readonly text: string;
  readonly bytes: number;
  readonly redundant: boolean;
}

export interface CommandTotals {
  count: number;
  bytes: number;
  redundantCount: number;
  redundantBytes: number;
}

/** The commands from place `from` up to `to` within a context, formatted. */
export function listCommands({ log, start, end }: Commands, from = 0, to = end - start): Command[] {
  const commands: Command[] = [];
  for (let row = start + from; row < Math.min(start + to, end); row++) {
    const category = COMMAND_CATEGORIES[log.category[row]];
    commands.push({ category, text: log.text(row), bytes: log.bytes[row], redundant: log.redundant[row] === 1 });
  }
  return commands;
}

/** Sums the commands of some contexts: all of them, or those of one category. */
export function totalCommands(
  contexts: readonly { readonly commands: Commands }[],
  category?: CommandCategory,
): CommandTotals {
  const only = category && COMMAND_CATEGORIES.indexOf(category);
  const totals = { count: 0, bytes: 0, redundantCount: 0, redundantBytes: 0 };
  for (const { commands } of contexts) {
    const { log } = commands;
    for (let row = commands.start; row < commands.end; row++) {
      if (only !== undefined && log.category[row] !== only) continue;
      totals.count++;
      totals.bytes += log.bytes[row];
      totals.redundantCount += log.redundant[row];
      totals.redundantBytes += log.redundant[row] * log.bytes[row];
    }
  }
  return totals;
}

/** A log that is still being written. */
export class CommandLogBuilder implements CommandLog {
  category = new Uint8Array(256);
  key = new Float64Array(256);
  bytes = new Uint32Array(256);
  redundant = new Uint8Array(256);
  length = 0;
  private taken = 0;

  constructor(readonly text: (row: number) => string) {}

  add(category: CommandCategory, key: StateKey, bytes: number, redundant: boolean): void {
    if (this.length === this.key.length) this.grow();
    const row = this.length++;
    this.category[row] = COMMAND_CATEGORIES.indexOf(category);
    this.key[row] = key;
    this.bytes[row] = bytes;
    this.redundant[row] = Number(redundant);
  }

  describeLast(key: StateKey, redundant: boolean): void {
    this.key[this.length - 1] = key;
    this.redundant[this.length - 1] = Number(redundant);
  }

  get hasUntaken(): boolean {
    return this.taken < this.length;
  }

  /** The rows added since the last call. */
  take(): Commands {
    const start = this.taken;
    this.taken = this.length;
    return { log: this, start, end: this.length };
  }

  private grow(): void {
    const doubled = <Column extends Uint8Array | Uint32Array | Float64Array>(column: Column): Column => {
      const larger = new (column.constructor as new (length: number) => Column)(column.length * 2);
      larger.set(column);
      return larger;
    };
    this.category = doubled(this.category);
    this.key = doubled(this.key);
    this.bytes = doubled(this.bytes);
    this.redundant = doubled(this.redundant);
  }
}
