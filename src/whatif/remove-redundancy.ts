import { totalCommands, type CommandCategory } from '../frame/commands.ts';
import { withContexts } from '../frame/derive-commands.ts';
import { plural, type WhatIf } from './what-if.ts';

const KINDS: Record<string, CommandCategory | undefined> = {
  all: undefined,
  targets: 'target',
  textures: 'texture',
  programs: 'program',
  constants: 'uniform',
};

export const removeRedundancy: WhatIf = {
  name: 'remove-redundancy',
  title: 'Remove redundant commands',
  description: 'Drops every command that sets state to the value that it already has. The picture stays the same.',
  parameters: [
    {
      name: 'only',
      title: 'Commands',
      description: 'Which redundant commands to drop.',
      kind: 'choice',
      choices: Object.keys(KINDS),
      default: 'all',
    },
  ],

  apply({ capture, frame }, { only }) {
    const { draws } = capture.frames[frame];
    const category = KINDS[only];
    if (totalCommands(draws, category).redundantCount === 0) {
      return { capture, comment: `No ${category ? `${category} ` : ''}command in this frame is redundant.` };
    }
    const changed = withContexts(capture, frame, draws, (candidate) => !category || candidate === category);
    const before = totalCommands(draws);
    const after = totalCommands(changed.frames[frame].draws);
    const removed = plural(before.count - after.count, 'redundant command');
    return { capture: changed, comment: `Removed ${removed} (${plural(before.bytes - after.bytes, 'byte')}).` };
  },
};
