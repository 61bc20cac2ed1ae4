import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from './chromium.js';

const run = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

if (!findChromium()) {
  console.log("No Chromium was found. Installing Playwright's.");
  const installed = run('npx playwright install --no-shell chromium');
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    console.log(installed ? 'Installing the libraries that it needs.' : "That failed. Installing Debian's.");
    run(
      installed
        ? 'npx playwright install-deps chromium'
        : 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium'
    );
  }
}

const path = findChromium();
console.log(path ? `Browser tests use ${path}` : 'Install Chromium, or give its path in LOADBOOK_CHROMIUM.');
process.exitCode = path ? 0 : 1;
