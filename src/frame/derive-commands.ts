import { COMMAND_CATEGORIES, CommandLogBuilder, NO_KEY } from './commands.ts';
import type { CommandCategory, CommandLog, StateKey } from './commands.ts';
import type { Capture, DrawContext, DrawId } from './frame.ts';
import type { Dialect, Setting } from './settings.ts';

type Value = Setting['value'];

/** What each piece of one device's state holds. Undefined is a value that no context depended on. */
type Values = Map<number, Value | undefined>;

/** A command in a changed frame: a row of an older log, or one that was derived. */
interface Entry {
  readonly category: CommandCategory;
  readonly key: StateKey;
  readonly bytes: number;
  readonly redundant: boolean;
  text(): string;
}

/**
 * The capture with one frame's contexts replaced by changed, reordered or skipped ones, and their commands brought up
 * to date. A context keeps the commands that it had, as the app's code for it would still run; it gains those that it
 * now needs because it inherits other state than it did. One that is newly skipped loses its draw and the state set for
 * it. Commands that `drop` picks are left out where they are redundant.
 */
export function withContexts(
  capture: Capture,
  frame: number,
  contexts: readonly DrawContext[],
  drop: (category: CommandCategory) => boolean = () => false,
): Capture {
  const { dialect } = capture;
  const before = studyFrame(capture.frames[frame].draws, dialect);
  const entries: Entry[] = [];
  const log = new CommandLogBuilder((row) => entries[row].text());

  const draws = contexts.map((context) => {
    const original = before.contexts.get(context.id);
    const values = valuesOf(before.initial, context.device);
    const own = recordedEntries(context);
    let updated: Entry[];
    if (context.skipped !== undefined && original?.context.skipped === undefined) {
      updated = own.filter(({ key, category }) => key === NO_KEY && !WORK.includes(category));
    } else {
      const unchanged = original?.context.state === context.state && original.context.operation === context.operation;
      updated = reconcile(
        own,
        original?.sets ?? [],
        unchanged ? original.settings : dialect.settingsOf(context),
        values,
      );
    }
    for (const entry of updated) {
      if (entry.redundant && drop(entry.category)) continue;
      entries.push(entry);
      log.add(entry.category, entry.key, entry.bytes, entry.redundant);
    }
    return { ...context, commands: log.take() };
  });
  return { ...capture, frames: capture.frames.with(frame, { ...capture.frames[frame], draws }) };
}

const WORK: readonly CommandCategory[] = ['draw', 'clear', 'transfer'];

interface Studied {
  readonly context: DrawContext;
  readonly settings: readonly Setting[];
  /** For each of its commands, the value that it sets, where some context depended on that. */
  readonly sets: (Value | undefined)[];
}

/** Commands do not carry values, so each is learnt from the resolved state of a context that it reached. */
function studyFrame(contexts: readonly DrawContext[], dialect: Dialect) {
  const studied = new Map<DrawId, Studied>();
  const initial = new Map<number, Values>();
  const lastSetters = new Map<number, Map<number, { sets: Studied['sets']; index: number }>>();
  for (const context of contexts) {
    const setters = valuesOf(lastSetters, context.device);
    const { log, start, end } = context.commands;
    const sets: Studied['sets'] = [];
    for (let row = start; row < end; row++) {
      if (log.key[row] !== NO_KEY && !log.redundant[row]) setters.set(log.key[row], { sets, index: row - start });
    }
    const settings = dialect.settingsOf(context);
    for (const { key, value } of settings) {
      const setter = setters.get(key);
      if (setter) setter.sets[setter.index] = value;
      else valuesOf(initial, context.device).set(key, value);
    }
    studied.set(context.id, { context, settings, sets });
  }
  learnRedundantValues(studied.values(), initial);
  return { contexts: studied, initial };
}

/** A redundant command sets what was there already. */
function learnRedundantValues(contexts: Iterable<Studied>, initial: ReadonlyMap<number, Values>): void {
  const running = structuredClone(initial) as Map<number, Values>;
  for (const { context, sets } of contexts) {
    const values = valuesOf(running, context.device);
    const { log, start, end } = context.commands;
    for (let row = start; row < end; row++) {
      if (log.redundant[row]) sets[row - start] = values.get(log.key[row]);
      else values.set(log.key[row], sets[row - start]);
    }
  }
}

/** Runs a context's own commands over `values`, then adds what its settings still lack. */
function reconcile(
  own: readonly Entry[],
  sets: Studied['sets'],
  settings: readonly Setting[],
  values: Values,
): Entry[] {
  const kept = own.map((entry, i) => {
    if (entry.key === NO_KEY || (entry.redundant && sets[i] === undefined)) return entry;
    const redundant = sameValue(values.get(entry.key), sets[i]);
    values.set(entry.key, sets[i]);
    return redundant === entry.redundant ? entry : { ...entry, redundant };
  });

  const missing = settings.filter(({ key, value }) => {
    const held = sameValue(values.get(key), value);
    if (!held) values.set(key, value);
    return !held;
  });
  if (missing.length === 0) return kept;

  const superseded = new Set(missing.map(({ key }) => key));
  const rest = kept.filter(({ key }) => !superseded.has(key));
  const work = rest.findLastIndex(({ category }) => WORK.includes(category));
  const added = missing.filter(({ selects }) => !selects).flatMap(derivedEntries);
  rest.splice(work < 0 ? rest.length : work, 0, ...added);
  return [...missing.filter(({ selects }) => selects).flatMap(derivedEntries), ...rest];
}

function derivedEntries(setting: Setting): Entry[] {
  const commands = setting.commands();
  return commands.map(({ text, bytes }, i) => ({
    category: setting.category,
    key: i === commands.length - 1 ? setting.key : NO_KEY,
    bytes,
    redundant: false,
    text: () => text,
  }));
}

function recordedEntries({ commands: { log, start, end } }: DrawContext): Entry[] {
  return Array.from({ length: end - start }, (_, i) => recordedEntry(log, start + i));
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

function valuesOf<Item>(byDevice: Map<number, Map<number, Item>>, device: number): Map<number, Item> {
  let values = byDevice.get(device);
  if (!values) byDevice.set(device, (values = new Map()));
  return values;
}

function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (a === undefined || b === undefined) return false;
  if (a === b || typeof a !== 'object' || typeof b !== 'object') return a === b;
  return a.length === b.length && a.every((word, i) => word === b[i]);
}
