import type { DrawContext } from '../../../frame/frame.ts';
import type { Dialect, Setting } from '../../../frame/settings.ts';
import { stateKey, type NamedKeys } from '../keys.ts';
import { textureSettings, vertexSettings } from './inputs.ts';
import { clearSettings, pipelineSettings } from './pipeline.ts';
import { Group, command } from './setting.ts';
import { uniformSettings } from './uniforms.ts';

const PROGRAM = new Group('Program', 'program');

/** The way back from resolved state to GL's names and calls, under the keys that the recorded calls have. */
export class GlDialect implements Dialect {
  constructor(private readonly keys: NamedKeys) {}

  settingsOf({ operation, state }: DrawContext): Setting[] {
    if (operation.kind === 'clear') return clearSettings(operation, state);
    if (operation.kind !== 'draw') return [];
    const { resource, linked } = state.program ?? {};
    const program = PROGRAM.setting(
      stateKey('program'),
      'CURRENT_PROGRAM',
      [resource],
      command('useProgram', resource),
    );
    const settings = [{ ...program, selects: true }, ...pipelineSettings(state)];
    if (!resource || !linked) return settings;
    return settings.concat(
      vertexSettings(state, linked, operation.indices),
      textureSettings(state, linked),
      uniformSettings(state, resource, linked, this.keys),
    );
  }
}
