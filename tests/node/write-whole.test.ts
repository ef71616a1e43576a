import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { checkOutputPath, writeWhole } from '../../src/node/write-whole.ts';

let folder, file;

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'drawback-write-'));
  file = join(folder, 'out.png');
  fs.writeFileSync(file, 'old', { mode: 0o600 });
});

afterEach(() => fs.rmSync(folder, { recursive: true }));

test('replaces a file through a link, keeps its permissions and leaves nothing else', async () => {
  fs.symlinkSync(file, join(folder, 'link'));
  await writeWhole(join(folder, 'link'), Buffer.from('new'));
  expect(fs.readFileSync(file, 'utf8')).toBe('new');
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(fs.readdirSync(folder).sort()).toEqual(['link', 'out.png']);
});

test('a write that fails part way leaves the old file', async () => {
  function* failingContent() {
    yield Buffer.from('half');
    throw new Error('the disk is full');
  }
  await expect(writeWhole(file, failingContent())).rejects.toThrow(`Cannot write ${file}: the disk is full.`);
  expect(fs.readFileSync(file, 'utf8')).toBe('old');
  expect(fs.readdirSync(folder)).toEqual(['out.png']);
});

test('knows the input under any name', async () => {
  fs.symlinkSync(file, join(folder, 'soft'));
  fs.linkSync(file, join(folder, 'hard'));
  for (const name of ['./out.png', 'soft', 'hard']) {
    await expect(checkOutputPath(`${folder}/${name}`, file)).rejects.toThrow('it is the input file');
  }
  await expect(checkOutputPath(join(folder, 'other.png'), file)).resolves.toBeUndefined();
});

test('refuses a folder, and a place that is not there', async () => {
  await expect(checkOutputPath(folder)).rejects.toThrow('it is a folder');
  await expect(checkOutputPath(join(folder, 'missing/out.png'))).rejects.toThrow('no such file or directory');
});
