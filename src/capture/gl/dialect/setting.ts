import { formatValue } from '../../../container/format-call.ts';
import { GL, type GlEnumName } from '../../../container/gl-enums.ts';
import type { CommandCategory, StateKey } from '../../../frame/commands.ts';
import type { Resource } from '../../../frame/resources.ts';
import type { DerivedCommand, Setting } from '../../../frame/settings.ts';
import { stateKey, type KeyKind } from '../keys.ts';

/** A string is an enum's name. A resource is looked at only when shown, since it may yet be renamed. */
export type Argument = string | number | boolean | Resource | undefined;

export function argumentText(value: Argument): string {
  if (value === undefined) return 'null';
  return typeof value === 'object' ? value.name : typeof value === 'string' ? value : formatValue(value, 'float');
}

export function command(name: string, ...args: Argument[]): DerivedCommand {
  return { bytes: 4 + 4 * args.length, text: () => `${name}(${args.map(argumentText).join(', ')})` };
}

/** Makes the settings under one heading. */
export class Group {
  constructor(
    private readonly group: string,
    private readonly category: CommandCategory,
  ) {}

  /** `shown` is the value, as a list of arguments. */
  setting(key: StateKey, name: string, shown: Argument[], ...commands: DerivedCommand[]): Setting {
    const { group, category } = this;
    const value = shown.map((each) => (typeof each === 'object' ? each.id : each)).join();
    return {
      key,
      category,
      group,
      name,
      value,
      text: () => shown.map(argumentText).join(', '),
      commands: () => commands,
    };
  }

  /** State that the call of the same name sets. */
  call(kind: KeyKind, name: string, ...args: Argument[]): Setting {
    return this.setting(stateKey(kind), name, args, command(kind, ...args));
  }

  capability(name: GlEnumName, on: boolean): Setting {
    return this.setting(stateKey('capability', GL[name]), name, [on], command(on ? 'enable' : 'disable', name));
  }
}

/** Parts of the state are shared between draws, so their settings can be too. */
export function cached<Part extends object>(list: (part: Part) => Setting[]): (part: Part) => Setting[] {
  const known = new WeakMap<Part, Setting[]>();
  return (part) => {
    let settings = known.get(part);
    if (!settings) known.set(part, (settings = list(part)));
    return settings;
  };
}
