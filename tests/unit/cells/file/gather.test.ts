import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { gatherFiles } from '$lib/cells/file/gather';
import { matchesWildcard } from '$lib/core/wildcard';
import { FileBytes, readRange, UNATTENDED } from '$lib/io/formats/bytes';
import { chosen, gathered } from '../../../support/files';
import { failureOf } from '../../../support/harness';
import { workbook } from '../../../support/workbook';

const names = async (files) => (await gathered(files)).map(({ name }) => name);
const zip = (files: Record<string, string | Uint8Array>) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data])
    )
  );

test('files are in the order of their names, with numbers by their value', async () => {
  expect(await names({ 'm10.csv': 'a', 'M2.csv': 'b', 'm1.csv': 'c' })).toEqual(['m1.csv', 'M2.csv', 'm10.csv']);
});

test('the order of choosing changes nothing', async () => {
  const files = chosen({ 'a.csv': '1', 'A.csv': '2', '01.csv': '3', '1.csv': '4', 'b.csv': '1', 'x/a.csv': '5' });
  const expected = await gatherFiles(files, UNATTENDED);
  const orders = fc.shuffledSubarray(files, { minLength: files.length });
  await fc.assert(
    fc.asyncProperty(orders, async (order) => void expect(await gatherFiles(order, UNATTENDED)).toEqual(expected)),
    { seed: 1, numRuns: 20 }
  );
});

test('a name is the path below the folder that holds all the files', async () => {
  expect(await names({ 'in/2025/jan.csv': 'a', 'in/2024/jan.csv': 'b' })).toEqual(['2024/jan.csv', '2025/jan.csv']);
  expect(await names({ 'in/2025/jan.csv': 'a' })).toEqual(['jan.csv']);
});

test('two files of one name are told apart', async () => {
  const files = await gatherFiles([...chosen({ 'a.csv': '1' }), ...chosen({ 'a.csv': '2' })], UNATTENDED);
  expect(files.map(({ name }) => name)).toEqual(['a.csv', 'a.csv (2)']);
});

test('lock, hidden and system files are passed over, unless one is chosen by itself', async () => {
  const litter = { '~$a.xlsx': '1', '.DS_Store': '2', '__MACOSX/._a.csv': '3', 'x/Thumbs.db': '4', '.git/HEAD': '5' };
  expect(await names({ ...litter, 'a.csv': '6' })).toEqual(['a.csv']);
  expect(await names({ 'all.zip': zip({ ...litter, 'a.csv': '6', './b.csv': '7', 'empty/': '' }) })).toHaveLength(2);
  expect(await failureOf(() => gathered(litter))).toContain('no file to read');
  expect(await names({ '.rates': '1' })).toEqual(['.rates']);
});

test('a zip gives its files, and a workbook stays whole', async () => {
  const book = workbook({ Sheet: [['a']] });
  const files = await gathered({ 'q1.zip': zip({ 'feb.xlsx': book, 'jan.csv': 'n\n1' }) });
  expect(files.map(({ name }) => name)).toEqual(['feb.xlsx', 'jan.csv']);
  expect(await readRange(files[0].bytes)).toEqual(new Uint8Array(book));
  expect(await names({ 'a.zip': zip({ 'r.csv': '1' }), 'b.zip': zip({ 'r.csv': '2' }) })).toEqual([
    'a.zip/r.csv',
    'b.zip/r.csv'
  ]);
});

test('a zip from Russian Windows keeps its names, and a large file in it is not held unpacked', async () => {
  const archive = zip({ 'May.csv': 'a', 'big.csv': new Uint8Array(6_000_000) });
  archive.set([0x8c, 0xa0, 0xa9], Buffer.from(archive).lastIndexOf('May'));
  const [big, may] = await gathered({ 'all.zip': archive });
  expect([big.bytes instanceof Uint8Array, big.bytes.length, may.name]).toEqual([false, 6_000_000, 'Май.csv']);
});

test('a damaged file in a zip is named', async () => {
  const archive = zipSync({ 'a.csv': strToU8('n\n1'), 'b.csv': strToU8('n\n2') }, { level: 0 });
  archive[Buffer.from(archive).indexOf('n\n2') + 2] = 0x33;
  expect(await failureOf(() => gathered({ 'all.zip': archive }))).toContain('File “all.zip/b.csv”');
});

test('the same content is kept once, under its shortest name', async () => {
  const files = await gathered({
    'r (1).csv': 'n\n1',
    'r.csv': 'n\n1',
    's.csv': 'n\n2',
    'z.zip': zip({ 'r.csv': 'n\n1' })
  });
  expect(files).toMatchObject([{ name: 'r.csv', copies: ['r (1).csv', 'z.zip/r.csv'] }, { name: 's.csv' }]);
});

test('files that are large only together stay on disk', async () => {
  const files = await gathered({ a: new Uint8Array(3_000_000), b: new Uint8Array(3_000_001) });
  expect(files.map(({ bytes }) => bytes instanceof FileBytes)).toEqual([true, true]);
});

test.each([
  ['*.xlsx', 'Продажи.XLSX', true],
  ['*.xlsx', 'a.xlsx.bak', false],
  ['2025-??.csv', '2025-01.csv', true],
  ['2025-??.csv', '2025-1.csv', false],
  ['a*b*c', 'abbcbc', true],
  ['(1).*', '(1).csv', true],
  ['*a'.repeat(40) + 'b', 'a'.repeat(200), false]
])('the pattern %s against %s', (pattern, name, fits) => {
  expect(matchesWildcard(pattern, name)).toBe(fits);
});
