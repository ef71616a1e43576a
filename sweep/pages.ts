import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** The HTML files below a folder, as sorted paths from it with forward slashes. */
export function listPages(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => /\.html?$/i.test(path) && !/(^|\/)(node_modules\/|\.)/.test(path))
    .toSorted();
}

/**
 * Shuffles each folder and spaces its pages evenly along the list. However early the list is cut off, every page was
 * as likely to be in it, and each folder has its share.
 */
export function sampleOrder(pages: readonly string[], seed: string): string[] {
  const random = (name: string) => createHash('sha256').update(`${seed}\n${name}`).digest().readUInt32BE() / 2 ** 32;
  const folders = new Map<string, { page: string; lot: number }[]>();
  for (const page of pages) {
    const folder = posix.dirname(page);
    folders.set(folder, [...(folders.get(folder) ?? []), { page, lot: random(page) }]);
  }
  return [...folders]
    .flatMap(([folder, members]) =>
      members
        .toSorted((a, b) => a.lot - b.lot)
        .map(({ page }, rank) => ({ page, place: (rank + random(folder)) / members.length })),
    )
    .toSorted((a, b) => a.place - b.place)
    .map(({ page }) => page);
}
