import { sveltekit } from '@sveltejs/kit/vite';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';

const alias = { $lib: fileURLToPath(new URL('src/lib', import.meta.url)) };

const app: ViteUserConfig = {
  plugins: [sveltekit()],
  worker: { format: 'es', rolldownOptions: { checks: { pluginTimings: false } } },
  build: { rolldownOptions: { checks: { pluginTimings: false } } }
};

/** In Node, QuickJS reads its WebAssembly from beside its own code. */
const quickjsBinary: Plugin = {
  name: 'quickjs-binary',
  async generateBundle() {
    const { id } = (await this.resolve('@jitl/quickjs-wasmfile-release-sync/wasm'))!;
    this.emitFile({ type: 'asset', fileName: 'emscripten-module.wasm', source: readFileSync(id) });
  }
};

const cli: ViteUserConfig = {
  plugins: [quickjsBinary],
  resolve: { alias },
  publicDir: false,
  ssr: { noExternal: true, external: ['libsql'] },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      input: ['src/cli/main.ts', 'src/cli/sandbox-thread.js'],
      output: { chunkFileNames: '[name]-[hash].js' }
    }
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
