import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CELL_KINDS } from '$lib/cells';
import { runNotebook } from '../../support/harness';
import { loading, savedCodes, service, workflow } from '../../support/workflows';

/** What importing a file loads at once: its imports, and theirs, apart from those of types. */
function loadedBy(entry) {
  const loaded = new Set([entry]);
  for (const file of loaded) {
    if (!file.endsWith('.ts')) continue;
    for (const [, name] of readFileSync(file, 'utf8').matchAll(/^import (?!type )[^;]*'([^']+)';/gm)) {
      const path = name.startsWith('.') ? join(dirname(file), name) : name.replace('$lib', 'src/lib');
      loaded.add([`${path}.ts`, `${path}/index.ts`].find(existsSync) ?? name);
    }
  }
  return [...loaded];
}

test('the specs load no runtime, and neither does a plan until it is made', () => {
  const isRuntime = (file) => /\/run\.ts$/.test(file);
  expect(loadedBy('src/lib/cells/index.ts')).toContain('src/lib/cells/transform/steps/join/spec.ts');
  expect(
    loadedBy('src/lib/cells/index.ts').filter((file) => isRuntime(file) || /lib\/(table\/batch|formula\/)/.test(file))
  ).toEqual([]);
  expect(loadedBy('src/lib/notebook/plan.ts').filter(isRuntime)).toEqual([]);
});

test('what the page knows of the flow loads nothing else', () => {
  expect(loadedBy('src/lib/cells/flow.ts')).toEqual(['src/lib/cells/flow.ts']);
});

test('a cell cannot write a table that its kind does not declare', async () => {
  const source = workflow(loading('"2025-01-01"'));
  expect(await savedCodes((await runNotebook(source, { transport: service() })).workspace)).toHaveLength(1);

  const spy = vi.spyOn(CELL_KINDS.save, 'writes').mockReturnValue(undefined);
  onTestFinished(() => spy.mockRestore());
  const { error, workspace } = await runNotebook(source, { transport: service() });
  expect([error, await savedCodes(workspace)]).toEqual([expect.stringContaining('writes an undeclared table'), []]);
});
