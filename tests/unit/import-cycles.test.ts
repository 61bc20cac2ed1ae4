import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Linter } from 'eslint';
import { expect, onTestFinished, test } from 'vitest';
import { noImportCycles } from '../support/import-cycles';

/** What the rule says of the first of these files. */
function lint(files) {
  const root = mkdtempSync(join(tmpdir(), 'loadbook-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const entries = Object.entries(files).map(([name, text]) => [join(root, 'src/lib', name), text]);
  for (const [path, text] of entries) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const local = { rules: { cycles: noImportCycles(root, /^src\/lib\/ui\/[^/]+/) } };
  const config = { files: ['**/*.ts'], plugins: { local }, rules: { 'local/cycles': 'error' } };
  const [[path, text]] = entries;
  return new Linter({ cwd: root }).verify(text, config, path).map(({ message }) => message.replaceAll('src/lib/', ''));
}

test('the linter names a cycle that passes through a type and a component', () => {
  expect(
    lint({
      'a.ts': "import './b';",
      'b.ts': "import type {\n  C\n} from '$lib/C.svelte';",
      'C.svelte': "<script>\n  import a from './a';\n</script>"
    })
  ).toEqual(['Import cycle: a.ts → b.ts → C.svelte → a.ts']);
});

test('the linter refuses two folders of the UI that import each other', () => {
  const files = { 'ui/x/a.ts': "import '../y/b';", 'ui/y/b.ts': '', 'ui/x/d.ts': '' };
  expect(lint(files)).toEqual([]);
  expect(lint({ ...files, 'ui/y/c.ts': "import '../x/d';" })).toEqual(['Import cycle: ui/x → ui/y → ui/x']);
});

test('a module that is fetched on first use may import the one that fetches it', () => {
  expect(lint({ 'run.ts': "import './spec';", 'spec.ts': "export const load = () => import('./run');" })).toEqual([]);
});
