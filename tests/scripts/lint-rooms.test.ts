import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/node/paths.ts';

const rooms = 'rooms(one-way-imports)';
const use = (from) => `import { a } from '${from}';\nexport const b = a;`;
const useType = (from) => `import type { A } from '${from}';\nexport type B = A;`;

const refused = [
  ['frame/up.ts', use('../replay/replay.ts'), rooms],
  ['frame/up-for-types.ts', useType('../replay/replay.ts'), rooms],
  ['shader/glsl/deep.ts', use('../../wasm/module.ts'), rooms],
  ['replay/re-export.ts', `export { a } from '../capture/open.ts';`, rooms],
  ['analysis/dynamic.ts', `export const a = import('../whatif/catalogue.ts');`, rooms],
  ['formats/inline-type.ts', `export type A = import('../frame/frame.ts').Frame;`, rooms],
  ['api/recorder.ts', use('../recorder/index.ts'), rooms],
  ['api/outside.ts', use('../../tests/support/browser.ts'), rooms],
  ['ui/values.ts', use('../api/session.ts'), rooms],
  ['attic/new-room.ts', use('../frame/frame.ts'), rooms],
  ['api/react.ts', use('react'), rooms],
  ['workers/store.ts', use('zustand'), rooms],
  ['capture/files.ts', use('node:fs'), rooms],
  ['capture/bare-files.ts', use('fs'), rooms],
  ['workers/browser.ts', use('node:worker_threads'), rooms],
  ['workers/indirect.ts', use('./node-threads.ts'), rooms],
  ['replay/eval.ts', `export const a = eval('1');`, 'eslint(no-eval)'],
  ['replay/function.ts', `export const a = new Function('return 1');`, 'eslint(no-new-func)'],
];

const accepted = [
  ['replay/software/down.ts', use('../../wasm/module.ts')],
  ['ui/types.ts', useType('../frame/frame.ts')],
  ['ui/client.ts', use('../workers/client.ts')],
  ['ui/react.ts', use('react')],
  ['ui/panels/folder-named-like-a-room.ts', use('../shader/panel.ts')],
  ['node/files.ts', use('node:fs')],
  ['workers/node-start.ts', use('node:worker_threads')],
];

const project = mkdtempSync(path.join(tmpdir(), 'drawback-lint-'));
let run;

beforeAll(() => {
  for (const file of ['.oxlintrc.json', 'package.json', 'scripts/lint-rooms.js']) {
    cpSync(packagePath(file), path.join(project, file));
  }
  for (const [file, code] of [...refused, ...accepted]) {
    mkdirSync(path.dirname(path.join(project, 'src', file)), { recursive: true });
    writeFileSync(path.join(project, 'src', file), code);
  }
  const oxlint = packagePath('node_modules/oxlint/bin/oxlint');
  run = spawnSync(process.execPath, [oxlint, '--format=json', 'src'], { cwd: project, encoding: 'utf8' });
});

afterAll(() => rmSync(project, { recursive: true }));

function brokenRules(file) {
  return JSON.parse(run.stdout)
    .diagnostics.filter(({ filename }) => filename === `src/${file}`)
    .map(({ code }) => code);
}

test('a wrong-way import fails the linter', () => expect(run.status).toBe(1));
test.each(refused)('refuses %s', (file, _code, rule) => expect(brokenRules(file)).toContain(rule));
test.each(accepted)('accepts %s', (file) => expect(brokenRules(file)).toEqual([]));
