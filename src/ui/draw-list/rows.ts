import type { PassInfo } from '../../api/info.ts';
import type { FrameOutline } from '../../api/outline.ts';

/** A pass, or a marker within one. */
export interface Group {
  readonly id: string;
  readonly name: string;
  readonly pass?: PassInfo;
  readonly first: number;
  last: number;
  draws: number;
  readonly children: (Group | number)[];
}

export type Row = { readonly depth: number } & (
  | { readonly kind: 'group'; readonly group: Group; readonly open: boolean }
  | { readonly kind: 'context'; readonly draw: number; readonly open: boolean }
  | { readonly kind: 'command'; readonly draw: number; readonly index: number }
);

export function groupContexts({ passes, summaries }: FrameOutline): Group[] {
  return passes.map((pass) => {
    const { first, last, name } = pass;
    const root: Group = { id: `${first}/0`, name, pass, first, last, draws: 0, children: [] };
    for (let draw = first; draw <= last; draw++) {
      const path = [root];
      for (const marker of summaries[draw].groups) path.push(markerGroup(path, marker, draw));
      path[path.length - 1].children.push(draw);
      for (const group of path) {
        group.last = draw;
        if (summaries[draw].kind === 'draw') group.draws++;
      }
    }
    return root;
  });
}

/** The group that the context before this one ended in, if it has the same name, or else a new one. */
function markerGroup(path: readonly Group[], name: string, draw: number): Group {
  const { children } = path[path.length - 1];
  const previous = children.at(-1);
  if (typeof previous === 'object' && previous.name === name) return previous;
  const group = { id: `${draw}/${path.length}`, name, first: draw, last: draw, draws: 0, children: [] };
  children.push(group);
  return group;
}

/** The ids of the groups that a context lies in. */
export function groupsAround(children: readonly (Group | number)[], draw: number): string[] {
  const group = children.find((child): child is Group => typeof child === 'object' && draw <= child.last);
  return group && group.first <= draw ? [group.id, ...groupsAround(group.children, draw)] : [];
}

export function contextId(draw: number): string {
  return String(draw);
}

/** With a filter, every group that holds a match is open. A group's own name matches for all that is in it. */
export function listRows(
  groups: readonly Group[],
  { summaries }: FrameOutline,
  opened: ReadonlySet<string>,
  matches?: (text: string) => boolean,
): Row[] {
  const rows: Row[] = [];
  function visit(node: Group | number, depth: number, filter: typeof matches): void {
    if (typeof node === 'number') {
      if (filter && !filter(`${node} ${summaries[node].name}`)) return;
      const open = opened.has(contextId(node));
      rows.push({ kind: 'context', depth, draw: node, open });
      const commands = open ? summaries[node].commands : 0;
      for (let index = 0; index < commands; index++) rows.push({ kind: 'command', depth, draw: node, index });
      return;
    }
    const open = matches !== undefined || opened.has(node.id);
    const length = rows.push({ kind: 'group', depth, group: node, open });
    if (open) for (const child of node.children) visit(child, depth + 1, filter?.(node.name) ? undefined : filter);
    if (filter && rows.length === length) rows.pop();
  }
  for (const group of groups) visit(group, 0, matches);
  return rows;
}
