import { defineConfig } from '@playwright/test';
import { findChromium } from './tests/support/chromium.js';

export default defineConfig({
  testDir: 'tests/e2e',
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 60_000 },
  use: {
    locale: 'en-US',
    // Else each test would first copy the whole app into its cache.
    serviceWorkers: 'block',
    launchOptions: {
      executablePath: findChromium(),
      // No name but localhost resolves, so no test can reach a real service.
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1', '--disable-quic']
    }
  }
});
