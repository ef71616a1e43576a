import { COMMAND_CATEGORIES, CommandLogBuilder, NO_KEY } from './commands.ts';
import type { CommandCategory, CommandLog, StateKey } from './commands.ts';
import type { Capture, DrawContext, DrawId } from './frame.ts';
import type { Dialect, Setting } from './settings.ts';

/** What one command left in a piece of state. Commands carry no values: each is learnt from a context that used it. */
interface Cell {
  value?: Setting['value'];
}

/** A command in a changed frame: a row of an older log, or one that was derived. */
interface Entry {
  readonly category: CommandCategory;
  readonly key: StateKey;
  readonly bytes: number;
  readonly redundant: boolean;
  text(): string;
}

/** How a context fared in the frame before the change. */
interface History {
  readonly context: DrawContext;
  readonly settings: readonly Setting[];
  /** By command: what it found in the piece of state that it sets, and what it left there. */
  readonly steps: readonly ({ readonly found: Cell; readonly left: Cell } | undefined)[];
  /** State that changed as the side effect of some command, such as a deletion. */
  readonly sideEffects: readonly (readonly [StateKey, Cell])[];
}

/** One device's state, part of the way through a frame. */
class DeviceState {
  private readonly initial = new Map<StateKey, Cell>();
  private readonly current = new Map<StateKey, Cell>();

  get(key: StateKey): Cell {
    let cell = this.current.get(key) ?? this.initial.get(key);
    if (!cell) this.initial.set(key, (cell = {}));
    return cell;
  }

  set(key: StateKey, cell: Cell): void {
    this.current.set(key, cell);
  }

  rewind(): void {
    this.current.clear();
  }
}

const WORK: readonly CommandCategory[] = ['draw', 'clear', 'transfer'];

/**
 * The capture with one frame's contexts replaced by changed, reordered or skipped ones, and their commands brought up
 * to date. A context keeps the commands that it had, as the app's code for it would still run, and gains those that it
 * now needs because it inherits other state than it did. One that is newly skipped loses its draw and the state set for
 * it. Redundant commands of the categories that `drop` picks are left out.
 */
export function withContexts(
  capture: Capture,
  frame: number,
  contexts: readonly DrawContext[],
  drop: (category: CommandCategory) => boolean = () => false,
): Capture {
  const { dialect } = capture;
  const states = capture.devices.map(() => new DeviceState());
  const histories = new Map<DrawId, History>();
  for (const context of capture.frames[frame].draws) {
    histories.set(context.id, study(context, states[context.device], dialect));
  }
  for (const state of states) state.rewind();

  const entries: Entry[] = [];
  const log = new CommandLogBuilder((row) => entries[row].text());
  const draws = contexts.map((context) => {
    for (const entry of commandsFor(context, histories.get(context.id), states[context.device], dialect)) {
      if (entry.redundant && drop(entry.category)) continue;
      entries.push(entry);
      log.add(entry.category, entry.key, entry.bytes, entry.redundant);
    }
    return { ...context, commands: log.take() };
  });
  return { ...capture, frames: capture.frames.with(frame, { ...capture.frames[frame], draws }) };
}

function study(context: DrawContext, state: DeviceState, dialect: Dialect): History {
  const { log, start, end } = context.commands;
  const steps: History['steps'][number][] = [];
  for (let row = start; row < end; row++) {
    const key = log.key[row] as StateKey;
    if (key === NO_KEY) continue;
    const found = state.get(key);
    const left = log.redundant[row] ? found : {};
    state.set(key, left);
    steps[row - start] = { found, left };
  }

  // The draws that a what-if switched off have lost their commands, and need none.
  const settings = context.skipped === undefined ? dialect.settingsOf(context) : [];
  const sideEffects: [StateKey, Cell][] = [];
  for (const { key, value } of settings) {
    const cell = state.get(key);
    if (sameValue((cell.value ??= value), value)) continue;
    sideEffects.push([key, { value }]);
    state.set(key, sideEffects.at(-1)![1]);
  }
  return { context, settings, steps, sideEffects };
}

function commandsFor(
  context: DrawContext,
  history: History | undefined,
  state: DeviceState,
  dialect: Dialect,
): Entry[] {
  if (!history) return withSettings([], dialect.settingsOf(context), state);
  const before = history.context;
  const { log, start, end } = before.commands;
  const recorded = Array.from({ length: end - start }, (_, i) => recordedEntry(log, start + i));
  if (context.skipped !== undefined && before.skipped === undefined) {
    return recorded.filter(({ category }) => category === 'resource' || category === 'query');
  }

  const own = recorded.map((entry, i) => {
    const step = history.steps[i];
    if (!step) return entry;
    const found = state.get(entry.key);
    state.set(entry.key, step.left);
    return sameCell(found, step.found) ? entry : { ...entry, redundant: sameCell(found, step.left) };
  });
  for (const [key, cell] of history.sideEffects) state.set(key, cell);
  const same = before.state === context.state && before.operation === context.operation;
  return withSettings(
    own,
    same && before.skipped === context.skipped ? history.settings : dialect.settingsOf(context),
    state,
  );
}

/** Adds a command for each setting that the state does not hold, in place of any that set it otherwise. */
function withSettings(own: Entry[], settings: readonly Setting[], state: DeviceState): Entry[] {
  const missing = settings.filter(({ key, value }) => {
    if (sameValue(state.get(key).value, value)) return false;
    state.set(key, { value });
    return true;
  });
  if (missing.length === 0) return own;

  const superseded = new Set(missing.map(({ key }) => key));
  const entries = own.filter(({ key }) => !superseded.has(key));
  const work = entries.findLastIndex(({ category }) => WORK.includes(category));
  const added = missing.filter(({ selects }) => !selects).flatMap(derivedEntries);
  entries.splice(work < 0 ? entries.length : work, 0, ...added);
  return [...missing.filter(({ selects }) => selects).flatMap(derivedEntries), ...entries];
}

function derivedEntries(setting: Setting): Entry[] {
  const commands = setting.commands();
  return commands.map(({ text, bytes }, i) => {
    const key = i === commands.length - 1 ? setting.key : NO_KEY;
    return { category: setting.category, key, bytes, redundant: false, text };
  });
}

function recordedEntry(log: CommandLog, row: number): Entry {
  return {
    category: COMMAND_CATEGORIES[log.category[row]],
    key: log.key[row] as StateKey,
    bytes: log.bytes[row],
    redundant: log.redundant[row] === 1,
    text: () => log.text(row),
  };
}

function sameCell(a: Cell, b: Cell): boolean {
  return a === b || (b.value !== undefined && sameValue(a.value, b.value));
}

function sameValue(a: Cell['value'], b: Setting['value']): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object') return a === b;
  return a.length === b.length && a.every((word, i) => word === b[i]);
}
