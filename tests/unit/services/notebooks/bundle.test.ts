import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { EXAMPLES } from '$lib/examples';
import { bundleNotebook } from '$lib/services/notebooks/bundle';
import { differences, putNotebook, readNotebook, storeNotebook } from '$lib/store/repositories/notebooks';
import { newWorkspace } from '../../../support/harness';

const store = (workspace, source, mode = 'add') => storeNotebook(workspace, parseNotebook(source), source, mode);

const SHARED = `
format: 1
id: inner
types:
  - { id: Unit, attributes: { code: { type: text } }, keys: [[code]] }
  - { id: Item, attributes: { unit: { type: reference, to: Unit } }, keys: [[unit]] }
  - { id: Unused }
library:
  formulas:
    - { id: VAT, formula: 'formula("SHARE") * 100' }
    - { id: SHARE, formula: '0.20' }
    - { id: OTHER, formula: '1' }
  variables: [{ id: TOTAL, type: decimal }]
cells: [{ id: about, kind: note, text: Hello }]
`;
const OUTER = `format: 1
id: outer
variables: [{ use: TOTAL }]
cells:
  # Stays.
  - { id: items, kind: read, table: Item }
  - { id: tax, kind: transform, steps: [{ kind: formula, field: vat, value: 'formula("VAT")' }] }
  - { id: more, kind: call, notebook: inner }
`;

async function workspaceWithBoth() {
  const workspace = await newWorkspace();
  await store(workspace, SHARED);
  await putNotebook(workspace, 'outer', OUTER);
  return workspace;
}

test('a bundle carries what the notebook uses, directly or not, and nothing else', async () => {
  const source = await bundleNotebook(await workspaceWithBoth(), 'outer');
  const { types, library } = parseNotebook(source);
  const ids = (list) => list.map(({ id }) => id);
  expect([ids(types), ids(library.formulas), ids(library.variables)]).toEqual([
    ['Unit', 'Item'],
    ['VAT', 'SHARE'],
    ['TOTAL']
  ]);
  expect([Object.keys(library.notebooks), library.formulas[1].formula]).toEqual([['inner'], '0.20']);
  expect(source).toContain('# Stays.');
});

test('a bundle stored in an empty workspace bundles to the same text', async () => {
  const sources = [await bundleNotebook(await workspaceWithBoth(), 'outer'), ...EXAMPLES.values()];
  for (const source of sources) {
    const workspace = await newWorkspace();
    await store(workspace, source);
    expect(await bundleNotebook(workspace, parseNotebook(source).id)).toBe(source);
  }
});

test('a file changes no type, formula or called notebook unless it is told to', async () => {
  const workspace = await workspaceWithBoth();
  const original = await bundleNotebook(workspace, 'outer');
  const file = original
    .replace('id: outer', 'id: other')
    .replaceAll('0.20', '0.22')
    .replace('Hello', 'Bye')
    .replaceAll('type: text', 'type: date');
  expect(await differences(workspace, parseNotebook(file))).toEqual(['Unit', 'SHARE', 'inner']);
  expect(
    await differences(workspace, parseNotebook(original.replace('id: inner', 'id: inner\n      timeZone: Asia/Tokyo')))
  ).toEqual(['inner']);
  await expect(store(workspace, file)).rejects.toMatchObject({ reason: { code: 'objectType.differs' } });
  await store(workspace, file, 'keep');
  expect(await bundleNotebook(workspace, 'outer')).toBe(original);
  await store(workspace, file, 'update');
  expect(await bundleNotebook(workspace, 'outer')).toContain('0.22');
  expect((await readNotebook(workspace, 'inner')).source).toContain('Bye');
});
