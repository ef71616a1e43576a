import { bitsToFloat } from '../../../formats/floats.ts';
import type { Resource } from '../../../frame/resources.ts';
import type { Setting } from '../../../frame/settings.ts';
import type { State } from '../../../frame/state.ts';
import type { LinkedProgram, UniformInfo } from '../../../shader/program.ts';
import { stateKey, type NamedKeys } from '../keys.ts';
import { splitElement } from '../program.ts';
import { settingsOfBinding } from './inputs.ts';
import { Group, argumentText, command } from './setting.ts';

const BLOCKS = new Group('Uniform blocks', 'uniform');
const SAMPLERS = new Group('Samplers', 'uniform');

export function uniformSettings(state: State, resource: Resource, program: LinkedProgram, keys: NamedKeys): Setting[] {
  const settings: Setting[] = [];
  program.uniforms.forEach((info, i) => {
    const words = state.uniforms[i];
    settings.push(
      ...settingsOfBinding(words, [info], () => [
        uniformSetting(info, words, keys.of('uniform', info.name, resource.id)),
      ]),
    );
  });

  const units = new Map<string, number[]>();
  program.samplers.forEach((sampler, i) => {
    const { name } = splitElement(sampler.name);
    units.set(name, [...(units.get(name) ?? []), state.textures[i].unit]);
  });
  for (const [name, values] of units) {
    const set = command(values.length > 1 ? 'uniform1iv' : 'uniform1i', name, ...values);
    settings.push(
      SAMPLERS.setting(
        keys.of('uniform', name, resource.id),
        name,
        values.map((unit) => `unit ${unit}`),
        set,
      ),
    );
  }

  program.blocks.forEach(({ name }, i) => {
    const slot = state.blockSlots?.[i] ?? i;
    const { storage, offset = 0, byteLength = 0 } = state.blocks[i] ?? {};
    const point = command('uniformBlockBinding', resource, name, slot);
    const bind = command('bindBufferRange', 'UNIFORM_BUFFER', slot, storage?.owner, offset, byteLength);
    const shown = [storage?.owner, `offset ${offset}`, `${byteLength} bytes`];
    settings.push(
      BLOCKS.setting(keys.of('blockBinding', name, resource.id), `${name} binding`, [slot], point),
      BLOCKS.setting(stateKey('blockBuffer', slot), `${name} buffer`, shown, bind),
    );
  });
  return settings;
}

function uniformSetting(info: UniformInfo, words: Uint32Array, key: Setting['key']): Setting {
  const { name, type, rows, columns, arrayLength } = info;
  const shape = columns === rows ? rows : `${columns}x${rows}`;
  const call =
    columns > 1 ? `uniformMatrix${shape}fv` : `uniform${rows}${{ float: 'f', uint: 'ui', int: 'i', bool: 'i' }[type]}v`;
  const leading = columns > 1 ? [name, 'false'] : [name];
  return {
    key,
    category: 'uniform',
    group: 'Uniforms',
    name: arrayLength === undefined ? name : `${name}[${arrayLength}]`,
    value: words,
    text: () => uniformText(info, words),
    commands: () => [
      {
        bytes: 4 + 4 * leading.length + words.byteLength,
        text: () => `${call}(${leading.join(', ')}, [${numbersOf(info, words).join(', ')}])`,
      },
    ],
  };
}

function numbersOf({ type }: UniformInfo, words: Uint32Array): string[] {
  const decode = { float: bitsToFloat, int: (word: number) => word | 0, uint: Number, bool: Boolean }[type];
  return Array.from(words, (word) => argumentText(decode(word)));
}

/** Such as `(1, 0), (0, 1)`, column by column, with a semicolon between the elements of an array of matrices. */
function uniformText(info: UniformInfo, words: Uint32Array): string {
  const inGroups = (items: string[], size: number) =>
    Array.from({ length: items.length / size }, (_, i) => items.slice(i * size, (i + 1) * size).join(', '));
  const numbers = numbersOf(info, words);
  if (info.rows === 1 || numbers.length === info.rows) return numbers.join(', ');
  const vectors = inGroups(numbers, info.rows).map((vector) => `(${vector})`);
  return inGroups(vectors, info.columns).join(info.columns > 1 ? '; ' : ', ');
}
