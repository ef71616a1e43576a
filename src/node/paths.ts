import { fileURLToPath } from 'node:url';

/**
 * A path from the package's root, such as `dist/viewer`. This module lies two folders down both as source (`src/node`)
 * and when built (`dist/node`).
 */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../../${relative}`, import.meta.url).href);
}
