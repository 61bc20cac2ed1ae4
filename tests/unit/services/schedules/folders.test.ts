import { expect, test } from 'vitest';
import { gatherFiles } from '$lib/cells/file/gather';
import { UNATTENDED } from '$lib/io/formats/bytes';
import { filesInFolder } from '$lib/services/schedules/folders';
import { english } from '../../../support/editor-session';
import { failureOf, tableRows } from '../../../support/harness';
import { openOffice } from './office';

const SALES = `format: 1
id: SALES
types: [{ id: Sale, attributes: { item: { type: text }, amount: { type: decimal } }, keys: [[item]] }]
cells:
  - { id: source, kind: file }
  - { id: rows, kind: extract, format: csv, fields: { item: text, amount: decimal } }
  - { id: save, kind: save, table: Sale, mode: replace, map: { item: item, amount: amount } }
`;
const csv = (line) => `item,amount\n${line}`;

/** As much of a browser's handle as is read. A folder holds texts and folders, or is the name of the error that it gives. */
const handleOf = (name, held) => ({
  name,
  kind: 'directory',
  async *values() {
    if (typeof held === 'string') throw new DOMException('', held);
    for (const [name, text] of Object.entries(held))
      yield typeof text === 'string'
        ? { name, kind: 'file', getFile: async () => new File([text], name) }
        : handleOf(name, text);
  }
});

async function openInbox(pattern = '') {
  const office = await openOffice();
  await office.store(SALES);
  const id = await office.add({ notebook: 'SALES', parameters: {}, patterns: { source: pattern } });
  /** Runs what is due with the folder holding this, and gives the trouble. */
  const due = async (moment, held) => {
    office.at(moment);
    const readFolder = async (_, __, pattern) =>
      gatherFiles(await filesInFolder(handleOf('inbox', held), pattern), UNATTENDED);
    await office.runDue(id, { readFolder });
    const trouble = (await office.schedule()).attempt?.trouble;
    return trouble && english(trouble);
  };
  return {
    ...office,
    due,
    items: async () => (await tableRows(office.workspace, 'Sale')).map(([item]) => item).sort()
  };
}

const FOLDER = { 'a.csv': csv('tea,1'), '~$a.csv': 'lock', old: { 'b.csv': csv('ink,2') } };

test.each([
  ['', FOLDER, ['ink', 'tea']],
  [' *.CSV ', { ...FOLDER, 'notes.txt': 'x' }, ['tea']]
])('a schedule with the pattern %j reads what its folder holds', async (pattern, held, items) => {
  const inbox = await openInbox(pattern);
  expect(await inbox.due('11T07:00', held)).toBeUndefined();
  expect(await inbox.items()).toEqual(items);
});

test.each([
  [{}, 'inbox has no file with a name like *.csv'],
  [{ '~$a.csv': 'lock', 'a.txt': 'x' }, 'inbox has no file with a name like *.csv'],
  ['NotAllowedError', 'no longer lets Loadbook read the folder inbox'],
  ['NotFoundError', 'inbox cannot be read'],
  [{ 'a.csv': '' }, 'empty'],
  [{ 'a.csv': '', 'b.csv': csv('ink,2') }, 'empty'],
  [{ 'a.csv': 'item,amount', 'b.csv': 'amount,item' }, 'No rows came in']
])('a folder that gives %j fails, and the table keeps its rows', async (held, trouble) => {
  const inbox = await openInbox('*.csv');
  await inbox.due('11T07:00', FOLDER);
  expect(await inbox.due('12T07:00', held)).toContain(trouble);
  expect(await inbox.items()).toEqual(['tea']);
  expect(await inbox.due('12T07:01', { 'c.csv': csv('pen,3') })).toBeUndefined();
  expect(await inbox.items()).toEqual(['pen']);
});

test('a failed run is resumed while its files are the same, and replaced once one is mended', async () => {
  const inbox = await openInbox();
  const broken = { a: csv('tea,1'), b: csv('ink,x') };
  expect(await inbox.due('11T07:00', broken)).toContain('File “b”');
  await inbox.due('11T07:01', broken);
  expect(await inbox.runs()).toHaveLength(1);
  expect(await inbox.due('11T07:10', { ...broken, b: csv('ink,2') })).toBeUndefined();
  expect((await inbox.runs()).map(({ status, files }) => [status, files.length])).toEqual([
    ['failed', 2],
    ['succeeded', 2]
  ]);
});

test('a pattern cannot name a folder', async () => {
  expect(await failureOf(() => openInbox('../*.csv'))).toContain('cannot name a folder');
});

test('a file that has only its headings lets a replace delete nothing', async () => {
  const inbox = await openInbox();
  await inbox.due('11T07:00', { a: csv('tea,1'), b: csv('ink,2') });
  await inbox.due('12T07:00', { a: csv('tea,1\npen,3'), b: csv('') });
  expect(await inbox.items()).toEqual(['ink', 'pen', 'tea']);
});

test.each(['b.csv.crdownload', 'b.csv.filepart'])('the unfinished %s fails the schedule', async (name) => {
  const inbox = await openInbox();
  await inbox.due('11T07:00', { 'a.csv': csv('tea,1'), 'b.csv': csv('ink,2\npen,3') });
  expect(await inbox.due('12T07:00', { 'a.csv': csv('tea,1'), [name]: csv('ink,2') })).toContain(name);
  expect(await inbox.items()).toEqual(['ink', 'pen', 'tea']);
});
