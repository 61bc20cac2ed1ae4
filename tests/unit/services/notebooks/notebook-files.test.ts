import { expect, test } from 'vitest';
import { addExample, duplicateNotebook, exportNotebook, importNotebook } from '$lib/services/notebooks/notebook-files';
import { listExamples, newNotebook, resetExample } from '$lib/services/notebooks/notebook-files';
import { overview, syncNotebook } from '$lib/services/notebooks/notebooks';
import { openEditor, PRICES } from '../../../support/editor-session';
import { failureOf, newWorkspace } from '../../../support/harness';

const file = (text) => new File([text], 'notebook.yaml');
const ids = async (workspace) => (await overview(workspace)).notebooks.map(({ id }) => id);

test('a file with a mistake is refused with its name and line, and adds nothing', async () => {
  const workspace = await newWorkspace();
  const wrong = file(PRICES.replace('kind: file', 'kind: fiel'));
  expect(await failureOf(() => importNotebook(workspace, wrong))).toContain(
    'notebook.yaml: Line 6: kind: “fiel” is not known.'
  );
  expect(await ids(workspace)).toEqual([]);
});

test('a file with a taken id replaces nothing unasked, and can be kept beside the other', async () => {
  const { workspace } = await openEditor(PRICES);
  const other = file(PRICES.replace('name: Prices', 'name: Other'));
  expect(await importNotebook(workspace, other)).toEqual({ taken: 'Prices', differing: [], broken: [] });
  expect(await importNotebook(workspace, other, 'both')).toEqual({ id: 'PRICES_2' });
  expect(await syncNotebook(workspace, 'PRICES')).toBe(PRICES);
});

test('a mended file replaces its broken notebook and that notebook’s type', async () => {
  const { workspace, view } = await openEditor(PRICES.replace('amount: { type', 'amout: { type'));
  expect((await view()).blocking).toEqual(['save']);
  expect(await importNotebook(workspace, file(PRICES))).toMatchObject({ differing: ['Price'] });
  await importNotebook(workspace, file(PRICES), 'update');
  expect([(await view()).blocking, await ids(workspace)]).toEqual([[], ['PRICES']]);
});

test('an exported notebook opens as itself, here and in an empty workspace', async () => {
  const { workspace } = await openEditor(PRICES);
  const exported = await exportNotebook(workspace, 'PRICES');
  expect([exported.name, await exported.text()]).toEqual(['PRICES.yaml', PRICES]);
  for (const each of [workspace, await newWorkspace()]) {
    expect(await importNotebook(each, exported)).toEqual({ id: 'PRICES' });
    expect(await ids(each)).toEqual(['PRICES']);
  }
});

test('a new notebook and a copy get free ids', async () => {
  const workspace = await newWorkspace();
  const made = [];
  for (const name of ['My rates', 'My rates!', '2025', 'constructor'])
    made.push(await newNotebook(workspace, name, 'UTC'));
  expect(made).toEqual(['my_rates', 'my_rates_2', 'notebook_2025', 'notebook_constructor']);
  expect(await duplicateNotebook(workspace, 'my_rates_2', 'Copy')).toBe('my_rates_3');
  expect(await syncNotebook(workspace, 'my_rates_3')).toContain('name: Copy');
});

test('an edited example is reset to its shipped text', async () => {
  const workspace = await newWorkspace();
  const id = await addExample(workspace, 'cbr-rates');
  expect(listExamples()).toContainEqual(expect.objectContaining({ file: 'cbr-rates', id }));
  const base = await syncNotebook(workspace, id);
  await syncNotebook(workspace, id, { base, source: `${base}# edited\n` });
  await resetExample(workspace, 'cbr-rates');
  expect(await syncNotebook(workspace, id)).toBe(base);
});
