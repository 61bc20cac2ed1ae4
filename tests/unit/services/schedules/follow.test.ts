import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { latestVersion, listVersions } from '$lib/store/repositories/versions';
import { bundleNotebook } from '$lib/services/notebooks/bundle';
import { putNotebook, readNotebook } from '$lib/store/repositories/notebooks';
import { tableRows } from '../../../support/harness';
import { changeType } from '../../../support/type-edits';
import { notebook } from '../../../support/notebooks';
import { DAILY, openOffice } from './office';

test('a schedule and its published version follow a renamed parameter, in the type’s own commit', async () => {
  const office = await openOffice();
  const { workspace } = office;
  const id = await office.add();
  const { start } = parseNotebook(await bundleNotebook(workspace, DAILY.notebook));
  const { revision } = workspace.head;
  const { followed, broken } = await changeType(workspace, start, { LOAD_FROM_DT: 'SINCE' });
  expect([followed, broken]).toEqual([[`notebook ${DAILY.notebook}`, `schedule ${id}`], {}]);
  expect(workspace.head.revision).toBe(revision + 1);
  expect((await latestVersion(workspace, DAILY.notebook)).source).toBe(await bundleNotebook(workspace, DAILY.notebook));
  office.at('12T07:00');
  await office.runDue(id);
  expect(await office.days()).toBe('10 11 12');
});

async function copying() {
  const office = await openOffice();
  const types = [{ id: 'Copy', attributes: { code: { type: 'text' }, title: { type: 'text' } }, keys: [['code']] }];
  const library = { formulas: [{ id: 'Loud', base: 'Copy', formula: 'title + "!"' }] };
  const cells = [
    { id: 'all', kind: 'read', table: 'Currency', where: 'code == "USD"' },
    { id: 'first', kind: 'save', table: 'Copy', map: { code: 'code', title: '"published"' } },
    { id: 'copies', kind: 'read', table: 'Copy' },
    { id: 'second', kind: 'save', table: 'Copy', map: { code: 'code', title: 'formula("Loud")' } }
  ];
  await office.store(notebook(cells, { id: 'Inner', types, library }));
  await office.store(notebook([{ id: 'call', kind: 'call', notebook: 'Inner' }]));
  return { office, workspace: office.workspace, id: await office.add({ notebook: 'N', parameters: {} }) };
}

test('a version follows with what it carries, and takes none of the draft’s edits', async () => {
  const { office, workspace, id } = await copying();
  await putNotebook(workspace, 'Inner', (await readNotebook(workspace, 'Inner')).source.replace('published', 'draft'));
  await changeType(workspace, 'Copy', { title: 'caption' });
  office.at('11T07:00');
  await office.runDue(id);
  expect(await tableRows(workspace, 'Copy')).toEqual([['USD', 'published!']]);
  expect((await listVersions(workspace, 'N')).map(({ source }) => source.includes('caption'))).toEqual([true, false]);
});

test('a version that has nothing to do with a rename is left alone', async () => {
  const { office, workspace } = await copying();
  await office.add({ name: 'Rates' });
  await changeType(workspace, 'Copy', { title: 'caption' });
  expect(await listVersions(workspace, DAILY.notebook)).toHaveLength(1);
});

test.each([
  ['a removed key', (type) => ({ ...type, keys: undefined })],
  ['another key', (type) => ({ ...type, keys: [['code', 'title']] })],
  [
    'a required attribute',
    (type) => ({ ...type, attributes: { ...type.attributes, n: { type: 'text', required: true } } })
  ]
])('a schedule is listed when %s breaks its version, whatever the draft says', async (_, edit) => {
  const { workspace, id } = await copying();
  await putNotebook(workspace, 'Inner', notebook([{ id: 'a', kind: 'note', text: 'x' }], { id: 'Inner' }));
  expect(Object.keys((await changeType(workspace, 'Copy', {}, edit)).broken)).toEqual([`schedule ${id}`]);
});
