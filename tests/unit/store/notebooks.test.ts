import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { readNotebook, storeNotebook } from '$lib/store/repositories/notebooks';
import { addRow } from '$lib/services/tables/rows';
import { failureOf, newWorkspace, tableRows } from '../../support/harness';

const notebook = (id, attributes = 'a: { type: text }', rest = 'keys: [[a]]') => `# A comment
format: 1
id: ${id}
types: [{ id: Item, attributes: { ${attributes} }, ${rest} }]
cells: [{ id: about, kind: note, text: Hello }]
`;

const store = (workspace, source, mode) => storeNotebook(workspace, parseNotebook(source), source, mode);
const refusal = (code) => ({ reason: { code } });

async function withRow() {
  const workspace = await newWorkspace();
  await store(workspace, notebook('one'), 'add');
  await addRow(workspace, 'Item', { a: 'x' }, 'UTC');
  return workspace;
}

test('a notebook is stored as its text, with its types', async () => {
  const reopened = await newWorkspace((await withRow()).storage);
  expect(await readNotebook(reopened, 'one')).toEqual({ id: 'one', source: notebook('one') });
  expect(await tableRows(reopened, 'Item')).toEqual([['x']]);
  await expect(readNotebook(reopened, 'two')).rejects.toMatchObject(refusal('notebook.notFound'));
});

test('adding under an id that is taken gives false and changes nothing', async () => {
  const workspace = await withRow();
  expect(await store(workspace, `${notebook('one')}# More`, 'add')).toBe(false);
  expect((await readNotebook(workspace, 'one')).source).toBe(notebook('one'));
});

test('an added notebook may share a type and word it differently, but not change it', async () => {
  const workspace = await withRow();
  expect(await store(workspace, notebook('two', 'a: { type: text, name: Letter }'), 'add')).toBe(true);
  expect(workspace.types.get('Item').attributes[0].label).toBe('a');
  await expect(store(workspace, notebook('three', 'a: { type: date }'), 'add')).rejects.toMatchObject(
    refusal('objectType.differs')
  );
});

test('an update may add an optional attribute, which is null in the rows from before', async () => {
  const workspace = await withRow();
  await store(workspace, notebook('one', 'b: { type: integer }, a: { type: text }'), 'update');
  await addRow(workspace, 'Item', { a: 'y', b: '2' }, 'UTC');
  expect(await tableRows(await newWorkspace(workspace.storage), 'Item')).toEqual([
    [null, 'x'],
    ['2', 'y']
  ]);
});

test.each([
  ['changes an attribute’s type', 'a: { type: date }', 'keys: [[a]]'],
  ['drops an attribute', 'b: { type: text }', 'keys: [[b]]'],
  ['adds a required attribute', 'a: { type: text }, b: { type: text, required: true }', 'keys: [[a]]'],
  ['changes the keys', 'a: { type: text }', 'keys: []']
])('an update that %s is refused only where the table has rows', async (_, attributes, keys) => {
  const [empty, filled] = [await newWorkspace(), await withRow()];
  const changed = notebook('one', attributes, keys);
  await store(empty, notebook('one'), 'add');
  expect(await store(empty, changed, 'update')).toBe(true);
  await expect(store(filled, changed, 'update')).rejects.toMatchObject(refusal('objectType.hasRows'));
  expect((await readNotebook(filled, 'one')).source).toBe(notebook('one'));
});

test('a type with a broken check is not stored', async () => {
  const workspace = await newWorkspace();
  const broken = notebook('one', 'a: { type: text }', 'checks: [{ formula: "nosuch(1)", message: No }]');
  expect(await failureOf(() => store(workspace, broken, 'add'))).toContain('nosuch');
  expect([workspace.types.own, workspace.head.revision]).toEqual([[], 1]);
});
