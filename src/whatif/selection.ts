import type { Frame } from '../frame/frame.ts';
import { passesOf } from '../frame/passes.ts';
import { WhatIfError } from './what-if.ts';

/** The context indices in a list such as `3-40,52`. */
export function selectByIndex(frame: Frame, list: string): number[] {
  const last = frame.draws.length - 1;
  const items = list.replaceAll(/\s*[-–]\s*/g, '-').split(/[\s,]+/);
  return items.filter(Boolean).flatMap((item) => {
    const match = /^(\d+)(?:-(\d+))?$/.exec(item);
    if (!match) throw new WhatIfError(`"${item}" is neither a draw index nor a range. Write them as in 3-40,52.`);
    const from = Number(match[1]);
    const to = Number(match[2] ?? from);
    if (to < from) throw new WhatIfError(`The range ${item} runs backwards.`);
    if (to > last) throw new WhatIfError(`There is no draw ${to}: this frame has 0 to ${last}.`);
    return Array.from({ length: to - from + 1 }, (_, i) => from + i);
  });
}

/** The contexts within every marker of that name, or else those of the pass. Case does not matter, and x is ×. */
export function selectByName(frame: Frame, name: string): number[] {
  const plain = (text: string) => text.trim().toLowerCase().replaceAll('×', 'x');
  const wanted = plain(name);
  const marked = frame.draws.flatMap(({ markers }, i) => (markers.some((marker) => plain(marker) === wanted) ? i : []));
  if (marked.length > 0) return marked;

  const passes = passesOf(frame);
  const pass = passes.find((candidate) => plain(candidate.name) === wanted);
  if (pass) return Array.from({ length: pass.last - pass.first + 1 }, (_, i) => pass.first + i);

  const names = [...new Set([...passes.map((each) => each.name), ...frame.draws.flatMap(({ markers }) => markers)])];
  const shown = names.slice(0, 20).map((each) => `"${each}"`);
  const more = names.length > shown.length ? ` and ${names.length - shown.length} more` : '';
  throw new WhatIfError(`There is no pass or marker named "${name}". This frame has ${shown.join(', ')}${more}.`);
}
