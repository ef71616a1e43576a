import { withContexts } from '../frame/derive-commands.ts';
import { selectByIndex, selectByName } from './selection.ts';
import { WhatIfError, plural, type WhatIf } from './what-if.ts';

export const disableDraws: WhatIf = {
  name: 'disable-draws',
  title: 'Disable draws',
  description: 'Switches draws off, to show what they cost and what they add to the picture. Clears and uploads stay.',
  parameters: [
    {
      name: 'draws',
      title: 'Draws',
      description: 'Indices and ranges in the list of draw contexts, such as 3-40,52.',
      kind: 'draws',
      default: '',
    },
    { name: 'pass', title: 'Pass', description: 'The name of a pass or marker.', kind: 'pass', default: '' },
  ],

  apply({ capture, frame: index }, { draws, pass }) {
    if (!draws && !pass)
      throw new WhatIfError('disable-draws needs draws (such as draws=3-40,52) or a pass (pass=NAME).');
    const frame = capture.frames[index];
    const chosen = new Set([...selectByIndex(frame, draws), ...(pass ? selectByName(frame, pass) : [])]);
    let disabled = 0;
    const contexts = frame.draws.map((context, i) => {
      if (!chosen.has(i) || context.operation.kind !== 'draw' || context.skipped !== undefined) return context;
      disabled++;
      return { ...context, skipped: 'Switched off by disable-draws.' };
    });
    if (disabled === 0) return { capture, comment: 'None of the chosen contexts is a draw that runs.' };
    return { capture: withContexts(capture, index, contexts), comment: `Disabled ${plural(disabled, 'draw')}.` };
  },
};
