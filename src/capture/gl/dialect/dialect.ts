import type { Capabilities, DrawContext } from '../../../frame/frame.ts';
import type { Program } from '../../../frame/resources.ts';
import type { Dialect, Setting } from '../../../frame/settings.ts';
import { stateKey, type NamedKeys } from '../keys.ts';
import { extensionSettings } from './extensions.ts';
import { textureSettings, vertexSettings } from './inputs.ts';
import { clearSettings, pipelineSettings } from './pipeline.ts';
import { Group, cached, command } from './setting.ts';
import { UniformSettings } from './uniforms.ts';

const PROGRAM = new Group('Program', 'program');

const programSettings = cached(({ resource }: Program) => {
  const use = command('useProgram', resource);
  return [{ ...PROGRAM.setting(stateKey('program'), 'CURRENT_PROGRAM', [resource], use), selects: true }];
});

/** The way back from resolved state to GL's names and calls, under the keys that the recorded calls have. */
export class GlDialect implements Dialect {
  private readonly uniforms = new WeakMap<Program, UniformSettings>();

  constructor(
    private readonly keys: NamedKeys,
    private readonly devices: readonly Capabilities[],
  ) {}

  settingsOf({ operation, state, device }: DrawContext): Setting[] {
    if (operation.kind === 'clear') return clearSettings(operation, state);
    if (operation.kind !== 'draw') return [];
    const { program } = state;
    if (!program) return pipelineSettings(state);
    const { resource, linked } = program;
    if (!linked) return programSettings(program).concat(pipelineSettings(state));
    if (!this.uniforms.has(program)) this.uniforms.set(program, new UniformSettings(resource, linked, this.keys));
    return programSettings(program).concat(
      pipelineSettings(state),
      extensionSettings(state, this.devices[device].extensions),
      vertexSettings(state, linked, operation.indices),
      textureSettings(state, linked),
      this.uniforms.get(program)!.of(state),
    );
  }
}
