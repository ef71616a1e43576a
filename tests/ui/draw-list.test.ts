import { expect, test } from 'vitest';
import { contextId, groupContexts, groupsAround, listRows } from '../../src/ui/draw-list/rows.ts';

const summary = (name, ...groups) => ({ name, groups, kind: 'draw', commands: 2 });
const outline = {
  passes: [
    { name: 'Shadows', first: 0, last: 0 },
    { name: 'Main', first: 1, last: 4 },
  ],
  summaries: [
    summary('Hull'),
    summary('Hull', 'Boats'),
    summary('Sail', 'Boats'),
    summary('Sea'),
    summary('Oar', 'Boats'),
  ],
};
const groups = groupContexts(outline);

const shown = (opened, matches) =>
  listRows(groups, outline, new Set(opened), matches).map((row) =>
    row.kind === 'group' ? row.group.name : row.kind === 'context' ? row.draw : 'call',
  );

test('opening the groups around a draw reveals it, and a marker that comes back is a new group', () => {
  expect(shown([])).toEqual(['Shadows', 'Main']);
  expect(shown(groupsAround(groups, 2))).toEqual(['Shadows', 'Main', 'Boats', 1, 2, 3, 'Boats']);
  expect(shown([...groupsAround(groups, 3), contextId(3)])).toEqual([
    'Shadows',
    'Main',
    'Boats',
    3,
    'call',
    'call',
    'Boats',
  ]);
});

test('a filter keeps matching draws with their groups, and all of a matching group', () => {
  expect(shown([], (text) => text.includes('Hull'))).toEqual(['Shadows', 0, 'Main', 'Boats', 1]);
  expect(shown([], (text) => text.includes('Boats'))).toEqual(['Main', 'Boats', 1, 2, 'Boats', 4]);
});
