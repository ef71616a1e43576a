// Installs the locked packages unless they are all there. Plain JavaScript, since it runs before anything is installed.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

function isInstalled([folder, locked]) {
  if (folder === '' || locked.optional) return true;
  const manifest = `${folder}/package.json`;
  return existsSync(manifest) && readJson(manifest).version === locked.version;
}

if (!Object.entries(readJson('package-lock.json').packages).every(isInstalled)) {
  console.error('Installing packages…');
  execSync('npm ci --include=dev --no-audit --no-fund', { stdio: ['ignore', 'inherit', 'inherit'] });
}
