// Makes sure that there is a browser for the tests: one already here, else Debian's Chromium, else Playwright's.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { findBrowser } from '../src/node/browser/find-browser.ts';

function succeeds(command: string): boolean {
  console.error(`> ${command}`);
  return spawnSync(command, { shell: true, stdio: ['ignore', 'inherit', 'inherit'] }).status === 0;
}

/** Only as root, since a test run should not ask for a password. Ubuntu's package of that name is a snap. */
function mayInstallDebianPackage(): boolean {
  if (process.platform !== 'linux' || process.getuid?.() !== 0) return false;
  return /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

if (process.env.CHROME_PATH && !findBrowser()) fail('CHROME_PATH is not a program. Correct it or unset it.');
if (!findBrowser() && mayInstallDebianPackage() && succeeds('apt-get update')) {
  succeeds('DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends chromium');
}
if (!findBrowser()) succeeds('playwright-core install chromium --no-shell');
if (!findBrowser())
  fail('The tests need Chrome or Chromium, and none could be installed. Install one, or set CHROME_PATH.');
