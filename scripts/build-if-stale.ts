// Builds unless the last full build is newer than everything that goes into one.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const inputs = [
  'src',
  'public',
  'index.html',
  'package.json',
  'package-lock.json',
  'vite.config.ts',
  'scripts/build.ts',
];
const outputs = ['dist/viewer/index.html', 'dist/recorder/inject.js', 'dist/node/cli.js'];

function lastChange(path: string): number {
  const stats = statSync(path);
  const children = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...children.map((child) => lastChange(join(path, child))));
}

const changed = Math.max(...inputs.map(lastChange));
if (outputs.some((output) => !existsSync(output) || lastChange(output) < changed)) {
  console.error('Building…');
  execSync('npm run --silent build', { stdio: 'inherit' });
}
