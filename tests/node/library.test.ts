import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/node/paths.ts';
import { useBuiltCommand } from './cli/built-command.ts';

const { folder, inFolder } = useBuiltCommand();
const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', timeout: 100_000 });

beforeAll(() => {
  mkdirSync(inFolder('node_modules'));
  symlinkSync(packagePath('.'), inFolder('node_modules/drawback'), 'junction');
});

test("the manual's example runs against the built package", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(packagePath('docs/cli.md'), 'utf8'));
  writeFileSync(inFolder('example.mjs'), example);
  copyFileSync(packagePath('public/sample.drawback'), inFolder('frame.drawback'));
  const printed = expect.stringMatching(/^\d{6} triangles, verified: true\n$/);
  expect(node('example.mjs')).toMatchObject({ status: 0, stdout: printed, stderr: '' });
  expect(existsSync(inFolder('first-draw.png'))).toBe(true);
});

test('both entries have types', () => {
  writeFileSync(
    inFolder('typed.mts'),
    `import { openCapture } from 'drawback';
    import { capture } from 'drawback/recorder';
    const session = await openCapture(await capture({ frames: 1 }));
    export const triangles: number = (await session.counters()).total.triangles;
    // @ts-expect-error
    await session.png({ draw: 'last' });`,
  );
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023'];
  expect(node(packagePath('node_modules/typescript/bin/tsc'), ...flags, 'typed.mts')).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test("the viewer has the licences of the page's libraries and of the workers', each once", () => {
  const names = readFileSync(packagePath('dist/viewer/licenses.md'), 'utf8').match(/(?<=^## )\S+(?= - \d)/gm);
  expect(names).toEqual(expect.arrayContaining(['react', 'comlink', 'fflate', 'valibot', 'crc-32', 'fast-png']));
  expect(names).toEqual([...new Set(names)]);
});
