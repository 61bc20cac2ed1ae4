import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { noImportCycles } from './tests/support/import-cycles.js';

/** From the top down. A folder may import from those below it and beside it, never from one above. */
const LAYERS = [
  ['routes'],
  ['lib/ui'],
  ['cli'],
  ['server'],
  ['lib/worker'],
  ['lib/services', 'lib/examples', 'lib/store'],
  ['lib/runtime'],
  ['lib/notebook'],
  ['lib/cells'],
  ['lib/table/view'],
  ['lib/validation'],
  ['lib/io', 'lib/formula', 'lib/sandbox', 'lib/table'],
  ['lib/core'],
  ['lib/messages']
];

const layerRules = LAYERS.slice(1).flatMap((layer, index) =>
  layer.map((folder) => {
    const above = LAYERS.slice(0, index + 1).flat();
    const names = above.map((each) => each.replace('lib/', '')).join('|');
    const patterns = [
      { regex: `^(\\$lib/|(\\.\\./)+(lib/)?)(${names})(/|$)`, message: 'Imports point down the layers.' }
    ];
    if (folder !== 'lib/ui') patterns.push({ regex: '^(svelte|\\$app)(/|$)', message: 'Only the UI knows Svelte.' });
    if (folder !== 'lib/store')
      patterns.push({ regex: '^(dexie|libsql)$', message: 'Only the store knows a database.' });
    const pageOnly = folder === 'lib/ui' ? [] : ['window', 'document', 'localStorage'];
    return {
      files: [`src/${folder}/**`],
      ignores: above.filter((each) => each.startsWith(`${folder}/`)).map((each) => `src/${each}/**`),
      rules: { 'no-restricted-imports': ['error', { patterns }], 'no-restricted-globals': ['error', ...pageOnly] }
    };
  })
);

/** The UI's folders have no listed order, but may not form a cycle. Its loose files count as one more folder. */
const UI_FOLDER = /^src\/lib\/ui\/([^/]+\/)?/;

export default defineConfig(
  { ignores: ['dist', '.svelte-kit', 'test-results'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      // Links are hash fragments, which need no base path.
      'svelte/no-navigation-without-resolve': 'off'
    }
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['src/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] }
  },
  {
    files: ['src/{cli,server,routes}/**/*.{ts,svelte}', 'src/lib/{ui,worker,core,messages}/**/*.{ts,svelte}'],
    plugins: { local: { rules: { 'no-import-cycles': noImportCycles(import.meta.dirname, UI_FOLDER) } } },
    rules: { 'local/no-import-cycles': 'error' }
  },
  layerRules
);
