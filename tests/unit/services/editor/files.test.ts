import { expect, test } from 'vitest';
import { listFiles, provideFiles, removeFiles } from '$lib/services/editor/files';
import { inspectExtract } from '$lib/services/editor/forms/inspection';
import { beforeRepeating, beforeResuming } from '$lib/services/editor/runs';
import { PreviewSession } from '$lib/services/editor/preview-session';
import { replayRejected } from '$lib/services/runs/replay';
import { revertMark } from '$lib/services/schedules/revert-mark';
import { undoRun } from '$lib/services/undo/undo';
import { english, openEditor } from '../../../support/editor-session';
import { chosen } from '../../../support/files';
import { failureOf, tableRows } from '../../../support/harness';
import { workbook } from '../../../support/workbook';

const SOURCE = `format: 1
id: SALES
types: [{ id: Sale, attributes: { item: { type: text }, amount: { type: decimal }, file: { type: text } }, keys: [[item]] }]
cells:
  - { id: source, kind: file }
  - { id: rows, kind: extract, format: csv, fields: { item: text, amount: decimal, file: { path: "#file" } } }
  - { id: save, kind: save, table: Sale, map: { item: item, amount: amount, file: file } }
`;
const [JAN, FEB, MAR] = ['tea,1', 'ink,2', 'pen,3'].map((line) => `item,amount\n${line}`);

async function open(files, source = SOURCE) {
  const editor = await openEditor(source);
  const give = (files) => provideFiles(editor.session, 'source', chosen(files));
  await give(files);
  const loads = async () =>
    (await listFiles(editor.session, 'source')).map(({ loaded }) => loaded && [loaded.run, loaded.name]);
  const inspection = async () => inspectExtract(await editor.cell('rows'));
  return { ...editor, give, loads, inspection };
}

test('a run records all its files, and another tab has them too', async () => {
  const editor = await open({ feb: FEB, jan: JAN });
  const { record } = await editor.run();
  expect(record.files.map(({ name }) => name)).toEqual(['feb', 'jan']);
  expect(await new PreviewSession(editor.workspace, 'SALES').files()).toEqual(await editor.session.files());
});

test('a file that was loaded is known by its content, until its run is undone', async () => {
  const editor = await open({ jan: JAN, feb: FEB });
  await editor.run({ entries: {}, until: 'rows' });
  expect(await editor.loads()).toEqual([undefined, undefined]);
  const { record } = await editor.run();
  await editor.give({ 'a copy': JAN, mar: MAR });
  expect(await editor.loads()).toEqual([[record.id, 'jan'], undefined]);
  await undoRun(editor.workspace, record.id, revertMark, []);
  expect(await editor.loads()).toEqual([undefined, undefined]);
});

test('a save that is run by itself has loaded the files too', async () => {
  const editor = await open({ jan: JAN });
  await editor.view();
  const { record } = await editor.run({ only: 'save' });
  expect(await editor.loads()).toEqual([[record.id, 'jan']]);
});

test('a file that is left out is not read, and running again asks about it', async () => {
  const editor = await open({ jan: JAN, feb: FEB, mar: MAR });
  const { record } = await editor.run();
  expect(await beforeRepeating(editor.session, record.id)).toEqual([]);
  await removeFiles(editor.session, 'source', ['feb']);
  expect((await editor.cell('rows')).trace.output.rows.length).toBe(2);
  const [notice] = await beforeRepeating(editor.session, record.id);
  expect([english(notice.says), notice.file]).toEqual([
    expect.stringMatching(/among them: feb \(\w+\)\. New: —/),
    'jan, mar'
  ]);
});

test.each([
  ['small', ''],
  ['large', `,${'x'.repeat(3_000_000)}`]
])('a stopped run goes on with its own %s files', async (size, padding) => {
  const padded = (text) => (padding ? text.replace('\n', ',note\n') + padding : text);
  const files = { jan: padded(JAN), feb: padded(FEB) };
  const again = `  - { id: again, kind: extract, input: source, format: csv, fields: { item: date, file: { path: "#file" } } }\n`;
  const editor = await open(files, SOURCE + again);
  const { record } = await editor.run();
  await editor.edit('item: date', 'item: text');
  const resume = { resume: record.id, answers: { withEdits: true, otherFiles: true } };
  await editor.give({ jan: files.jan });
  expect((await beforeResuming(editor.session, record.id, true)).files).toHaveLength(1);
  if (size === 'large') {
    expect(await failureOf(() => editor.run(resume))).toContain('Choose the same files again');
    await editor.give(files);
  }
  const resumed = (await editor.run(resume)).record;
  expect([resumed.status, resumed.cells.again.rowsOut, resumed.files]).toEqual(['succeeded', 2, record.files]);
});

test('rejected rows are replayed with their files’ names, and their numbers as each file meant them', async () => {
  const source = SOURCE.replace(
    'format: csv, fields: { item: text,',
    'format: csv, rejects: { count: 9 }, fields: { item: integer,'
  );
  const files = { a: 'item,amount\ntea,1.250', b: 'item;amount\nink;1.250\npen;2,5\n7;1' };
  const editor = await open(files, source.replace('item: item,', 'item: "text(item)",'));
  const { record } = await editor.run();
  await editor.edit('item: integer', 'item: text');
  await replayRejected(
    editor.workspace,
    { run: record.id, notebook: 'SALES', cell: 'rows' },
    { ...editor.host, signal: editor.signal }
  );
  expect((await tableRows(editor.workspace, 'Sale')).map(String).sort()).toEqual([
    '7,1,b',
    'ink,1250,b',
    'pen,2.5,b',
    'tea,1.25,a'
  ]);
});

test('the form suggests types that suit every file, and asks the question of the one that fails', async () => {
  const editor = await open({ a: JAN, b: 'item,amount\nink,2.5' });
  const { outline, origins, shown } = await editor.inspection();
  expect([outline.children[1].typeProfile.suggested, origins, shown]).toEqual(['decimal', ['#file'], 'a']);
  await editor.give({ a: JAN, b: `${FEB}\npen,3\nTotal,5` });
  expect(await editor.inspection()).toMatchObject({ shown: 'b', choice: { key: 'totals' } });
});

test('the form shows the first sheet with a table of all that a pattern reads', async () => {
  const table = (amount) => [
    ['item', 'amount'],
    ['tea', amount]
  ];
  const book = workbook({ About: [['Notes']], Jan: table(1), Feb: table(1.5) });
  const { outline, origins, shown } = await (
    await open({ book }, SOURCE.replace('format: csv', 'format: xlsx, sheet: "*"'))
  ).inspection();
  expect([outline.children[1].typeProfile.suggested, origins, shown]).toEqual([
    'decimal',
    ['#file', '#sheet'],
    'book / Jan'
  ]);
});
