import { bitsToFloat } from '../../../formats/floats.ts';
import type { Resource } from '../../../frame/resources.ts';
import type { Setting } from '../../../frame/settings.ts';
import type { State } from '../../../frame/state.ts';
import type { LinkedProgram, UniformInfo } from '../../../shader/program.ts';
import { stateKey, type NamedKeys } from '../keys.ts';
import { splitElement } from '../program.ts';
import { Group, argumentText, command } from './setting.ts';

const BLOCKS = new Group('Uniform blocks', 'uniform');
const SAMPLERS = new Group('Samplers', 'uniform');

/** Lists the uniforms of one program. Few change from a draw to the next, so it keeps the last list. */
export class UniformSettings {
  private readonly last: Setting[] = [];
  private lastUnits = '';
  private samplers: Setting[] = [];

  constructor(
    private readonly resource: Resource,
    private readonly program: LinkedProgram,
    private readonly keys: NamedKeys,
  ) {}

  of(state: State): Setting[] {
    const { last, program } = this;
    state.uniforms.forEach((words, i) => {
      const info = program.uniforms[i];
      if (last[i]?.value !== words) last[i] = uniformSetting(info, words, this.key('uniform', info.name));
    });
    const units = state.textures.map(({ unit }) => unit);
    if (units.join() !== this.lastUnits) this.samplers = this.samplerSettings(units);
    this.lastUnits = units.join();
    return last.concat(this.samplers, this.blockSettings(state));
  }

  private key(kind: 'uniform' | 'blockBinding', name: string): Setting['key'] {
    return this.keys.of(kind, name, this.resource.id);
  }

  private samplerSettings(units: readonly number[]): Setting[] {
    const byName = new Map<string, number[]>();
    this.program.samplers.forEach((sampler, i) => {
      const { name } = splitElement(sampler.name);
      byName.set(name, [...(byName.get(name) ?? []), units[i]]);
    });
    return Array.from(byName, ([name, values]) => {
      const shown = values.map((unit) => `unit ${unit}`);
      const set = command(values.length > 1 ? 'uniform1iv' : 'uniform1i', name, ...values);
      return SAMPLERS.setting(this.key('uniform', name), name, shown, set);
    });
  }

  private blockSettings({ blocks, blockSlots }: State): Setting[] {
    return this.program.blocks.flatMap(({ name }, i) => {
      const slot = blockSlots?.[i] ?? i;
      const { storage, offset = 0, byteLength = 0 } = blocks[i] ?? {};
      const point = command('uniformBlockBinding', this.resource, name, slot);
      const bind = command('bindBufferRange', 'UNIFORM_BUFFER', slot, storage?.owner, offset, byteLength);
      const shown = [storage?.owner, `offset ${offset}`, `${byteLength} bytes`];
      return [
        BLOCKS.setting(this.key('blockBinding', name), `${name} binding`, [slot], point),
        BLOCKS.setting(stateKey('blockBuffer', slot), `${name} buffer`, shown, bind),
      ];
    });
  }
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
