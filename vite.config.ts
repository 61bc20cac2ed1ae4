import { sveltekit } from '@sveltejs/kit/vite';
import { fileURLToPath } from 'node:url';
import { defineConfig, type ViteUserConfig } from 'vitest/config';

const alias = { $lib: fileURLToPath(new URL('src/lib', import.meta.url)) };

const app: ViteUserConfig = {
  plugins: [sveltekit()],
  worker: { format: 'es' },
  build: { rolldownOptions: { checks: { pluginTimings: false } } }
};

const cli: ViteUserConfig = {
  resolve: { alias },
  publicDir: false,
  ssr: { noExternal: true, external: ['libsql'] },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } }
  }
};

const unitTests: ViteUserConfig = {
  resolve: { alias },
  test: {
    include: ['tests/unit/**/*.test.ts'],
    // Behind both UTC and Moscow, so that a date taken from the machine's clock shows.
    env: { TZ: 'America/Los_Angeles' },
    testTimeout: 120_000
  }
};

export default defineConfig(({ mode }) => (mode === 'cli' ? cli : mode === 'test' ? unitTests : app));
