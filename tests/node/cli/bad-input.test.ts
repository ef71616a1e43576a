import { strToU8, zipSync } from 'fflate';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../../src/node/paths.ts';
import { useBuiltCommand } from './built-command.ts';

const { drawback, inFolder } = useBuiltCommand();

beforeAll(() => {
  const sample = readFileSync(packagePath('public/sample.drawback'));
  const files = {
    'empty.drawback': '',
    'short.drawback': sample.subarray(0, sample.length / 2),
    'flipped.drawback': sample.with(100_000, sample[100_000] ^ 1),
    'page.html': '<!doctype html><canvas></canvas>',
    'future.drawback': zipSync({ 'manifest.json': strToU8('{"format":"drawback","version":999}') }),
    verfy: '',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(inFolder(name), content);
  mkdirSync(inFolder('folder.drawback'));
});

function expectRefusal(args, cause) {
  const { status, stdout, stderr } = drawback(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
}

test.each([
  ['missing.drawback', 'Cannot read missing.drawback: no such file'],
  ['folder.drawback', 'it is a folder'],
  ['empty.drawback', 'empty'],
  ['short.drawback', 'cut short'],
  ['flipped.drawback', 'corrupt'],
  ['page.html', 'not a Drawback capture'],
  ['future.drawback', 'newer version'],
])('names what is wrong with %s', (file, cause) => expectRefusal(['info', file], cause));

test.each([
  [['short.drawback', '--no-open']],
  [['replay', 'short.drawback']],
  [['verify', 'short.drawback', '--json']],
  [['whatif', 'short.drawback', 'remove-redundancy']],
])('%j refuses a bad file too', (args) => expectRefusal(args, 'cut short'));

test.each([
  [['repaly'], 'Did you mean replay?'],
  [['infos', 'a.drawback', '--json'], 'Did you mean info?'],
  [['verfy', 'a.drawback'], 'Did you mean verify?'],
  [['verfy', '--no-open'], 'The file is empty'],
  [['a.drawback', 'b.drawback'], 'too many arguments'],
  [['info'], "missing required argument 'file'"],
  [['whatif', 'a.drawback'], "missing required argument 'names'"],
  [['replay', 'a.drawback', '--fram', '1'], 'Did you mean --frame?'],
  [['replay', 'a.drawback', '--frame', '1.5'], 'whole number'],
  [['replay', 'a.drawback', '--draw', '-1'], 'whole number'],
  [['replay', 'a.drawback', '--threads', '0'], 'from 1 to 64'],
  [['replay', 'a.drawback', '--repeat', ''], 'whole number'],
  [['verify', 'a.drawback', '--tolerance', '0,5'], 'percentage'],
  [['--port', '70000'], 'from 0 to 65535'],
])('refuses the usage %j', expectRefusal);

test('help and version are results, not errors', () => {
  expect(drawback('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('verify'), stderr: '' });
  expect(drawback('whatif', '--help').stdout).toContain('sort-front-to-back');
  expect(drawback('--version')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
});
