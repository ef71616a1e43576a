import { disableDraws } from './disable-draws.ts';
import { removeRedundancy } from './remove-redundancy.ts';
import { sortFrontToBack } from './sort-front-to-back.ts';
import { WhatIfError, type WhatIf, type WhatIfInfo, type WhatIfInput, type WhatIfOutcome } from './what-if.ts';

const CATALOGUE: readonly WhatIf[] = [removeRedundancy, sortFrontToBack, disableDraws];

export interface WhatIfStep {
  readonly name: string;
  readonly parameters?: Readonly<Record<string, string>>;
}

/** The catalogue as plain data. */
export function listWhatIfs(): WhatIfInfo[] {
  return CATALOGUE.map(({ name, title, description, parameters }) => ({ name, title, description, parameters }));
}

/** Reads `NAME` or `NAME:PARAMETER=VALUE`, with further parameters after further colons. */
export function parseWhatIf(text: string): WhatIfStep {
  const [, name, rest] = /^([^:]*):?(.*)$/s.exec(text)!;
  const whatIf = find(name.trim());
  // A value may hold colons and commas, so only one that comes before a parameter's name ends it.
  const names = whatIf.parameters.map((parameter) => parameter.name).join('|');
  const pairs = rest.trim() === '' ? [] : rest.split(new RegExp(`[:,]\\s*(?=(?:${names})\\s*=)`));
  const parameters: Record<string, string> = {};
  for (const pair of pairs) {
    const [, key, value] = /^\s*([^=]*?)\s*=(.*)$/s.exec(pair) ?? [];
    if (key === undefined) throw new WhatIfError(`"${pair}" is not PARAMETER=VALUE. ${accepted(whatIf)}`);
    if (Object.hasOwn(parameters, key)) throw new WhatIfError(`${whatIf.name} was given "${key}" twice.`);
    parameters[key] = value.trim();
  }
  valuesFor(whatIf, parameters);
  return { name: whatIf.name, parameters };
}

export async function applyWhatIf({ name, parameters = {} }: WhatIfStep, input: WhatIfInput): Promise<WhatIfOutcome> {
  const whatIf = find(name);
  return whatIf.apply(input, valuesFor(whatIf, parameters));
}

function find(name: string): WhatIf {
  const whatIf = CATALOGUE.find((candidate) => candidate.name === name);
  if (whatIf) return whatIf;
  const names = CATALOGUE.map((candidate) => candidate.name).join(', ');
  throw new WhatIfError(`There is no what-if named "${name}". Choose from: ${names}.`);
}

function valuesFor(whatIf: WhatIf, given: Readonly<Record<string, string>>): Record<string, string> {
  const unknown = Object.keys(given).find((key) => !whatIf.parameters.some(({ name }) => name === key));
  if (unknown !== undefined) throw new WhatIfError(`Unknown parameter "${unknown}". ${accepted(whatIf)}`);
  const values: Record<string, string> = {};
  for (const { name, choices, default: fallback } of whatIf.parameters) {
    const value = (values[name] = String(given[name] ?? '').trim() || fallback);
    if (choices && !choices.includes(value)) {
      throw new WhatIfError(`${whatIf.name}: ${name} cannot be "${value}". Choose from: ${choices.join(', ')}.`);
    }
  }
  return values;
}

function accepted({ name, parameters }: WhatIf): string {
  return `${name} takes ${parameters.map((parameter) => `${parameter.name}=`).join(' or ') || 'no parameters'}.`;
}
