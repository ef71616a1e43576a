import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { packagePath } from '../../../src/node/paths.ts';

export const builtCommand = packagePath('dist/node/cli.js');

/** Runs the built command in a folder of its own, which is removed after the file's last test. */
export function useBuiltCommand() {
  const folder = mkdtempSync(join(tmpdir(), 'drawback-cli-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return {
    folder,
    inFolder: (name: string) => join(folder, name),
    drawback: (...args: string[]) =>
      spawnSync(process.execPath, [builtCommand, ...args], { cwd: folder, encoding: 'utf8', timeout: 100_000 }),
  };
}
