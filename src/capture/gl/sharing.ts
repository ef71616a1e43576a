/* A part of the state that did not change stays the same object. These keep the old one wherever they can. */

/** For small plain data. */
export function equal(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (Array.isArray(a) && a.length !== (b as unknown[]).length) return false;
  for (const field in a) if (!equal(a[field as never], b[field as never])) return false;
  return true;
}

export function patched<Part extends object>(part: Part, changes: Partial<Part>): Part {
  return equal(changes, part) ? part : { ...part, ...changes };
}

/** `previous` if it has the very same fields as `next`. */
export function shared<Part extends object>(previous: Part | undefined, next: Part): Part {
  if (!previous) return next;
  for (const field in next) if (next[field] !== previous[field]) return next;
  return previous;
}

export function sharedList<Item>(previous: readonly Item[] | undefined, next: readonly Item[]): readonly Item[] {
  return previous?.length === next.length && next.every((item, i) => item === previous[i]) ? previous : next;
}
