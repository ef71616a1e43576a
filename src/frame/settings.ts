import type { CommandCategory, StateKey } from './commands.ts';
import type { Capture, DrawContext } from './frame.ts';

/** A command that was never recorded, but that a changed frame would need. */
export interface DerivedCommand {
  readonly bytes: number;
  text(): string;
}

/** One piece of a context's resolved state, in the API's own terms. */
export interface Setting {
  readonly key: StateKey;
  readonly category: CommandCategory;
  /** A heading, such as `Depth` or `Uniforms`. */
  readonly group: string;
  readonly name: string;
  /** Two settings of one key are the same when these are equal, element by element for arrays. */
  readonly value: string | number | Uint32Array;
  /** It chooses the object that other commands act on, so it is set before them. */
  readonly selects?: boolean;
  text(): string;
  commands(): DerivedCommand[];
}

/** What is particular to the API that a capture was made with. */
export interface Dialect {
  /** The settings that a context's operation depends on. */
  settingsOf(context: DrawContext): Setting[];
}

/** Set to another value by this context's commands; set by them to what it was; or left from earlier. */
export type StateStatus = 'new' | 'redundant' | 'inherited';

export interface StateRow {
  /** `uniform` for uniforms and uniform blocks. */
  readonly category: CommandCategory;
  readonly group: string;
  readonly name: string;
  readonly value: string;
  readonly status: StateStatus;
  /** The last command that set it: a context, and a place among its commands. Undefined if none in this frame did. */
  readonly command: { readonly draw: number; readonly index: number } | undefined;
}

/** The state that one context depends on, and where each value came from. */
export function stateRows(capture: Capture, frame: number, draw: number): StateRow[] {
  const contexts = capture.frames[frame].draws;
  const { device } = contexts[draw];
  const settings = capture.dialect.settingsOf(contexts[draw]);
  const wanted = new Set<number>(settings.map(({ key }) => key));
  const origins = new Map<number, Pick<StateRow, 'status' | 'command'>>();

  for (let i = draw; i >= 0 && origins.size < wanted.size; i--) {
    if (contexts[i].device !== device) continue;
    const { log, start, end } = contexts[i].commands;
    for (let row = end - 1; row >= start; row--) {
      const key = log.key[row];
      if (!wanted.has(key)) continue;
      const later = origins.get(key);
      const status = i < draw ? 'inherited' : log.redundant[row] ? 'redundant' : 'new';
      if (!later || status === 'new')
        origins.set(key, { status, command: later?.command ?? { draw: i, index: row - start } });
    }
  }
  return settings.map((setting) => {
    const { category, group, name, key } = setting;
    const { status = 'inherited', command } = origins.get(key) ?? {};
    return { category, group, name, value: setting.text(), status, command };
  });
}
