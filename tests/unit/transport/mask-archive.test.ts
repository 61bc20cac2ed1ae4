import { gunzipSync, gzipSync, strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readWorkbook } from '$lib/formats/xlsx';
import { Masker } from '$lib/transport/mask';
import { failureOf } from '../../support/harness';
import { workbook } from '../../support/workbook';

const KEY = 'unmistakable';
const STARS = '*'.repeat(KEY.length);
const masked = (bytes, value = KEY) => new Masker([{ name: 'KEY', value, origins: [] }]).body(bytes);
const cellsOf = (bytes) => [...readWorkbook(bytes)[0].rows()].map(({ line, cells }) => [line, ...cells]);

test('a secret is masked in a cell, also where formatting splits it', async () => {
  const split = {
    attributes: 't="inlineStr"',
    xml: '<is><r><t>unmis</t></r><r><rPr><b/></rPr><t>takable</t></r></is>'
  };
  const bytes = await masked(workbook({ S: [[`a ${KEY}`, split, 'unmis', 'takable']] }));
  expect(cellsOf(bytes)).toEqual([[1, `a ${STARS}`, STARS, 'unmis', 'takable']]);
});

test('a short secret is not taken for a row’s number or a string’s index', async () => {
  expect(cellsOf(await masked(workbook({ S: [['a'], ['b'], ['pin 2']] }), '2'))).toEqual([
    [1, 'a'],
    [2, 'b'],
    [3, 'pin *']
  ]);
});

test('files, their names and archives within archives are masked', async () => {
  const files = unzipSync(await masked(zipSync({ [`${KEY}.txt`]: strToU8(KEY), 'a.gz': gzipSync(strToU8(KEY)) })));
  expect([files[`${STARS}.txt`], gunzipSync(files['a.gz'])].map((bytes) => strFromU8(bytes))).toEqual([STARS, STARS]);
});

test('an archive with no secret stays as it came, and one that cannot be searched is refused', async () => {
  const bytes = workbook({ S: [['a']] });
  expect(await masked(bytes)).toBe(bytes);
  expect(await failureOf(() => masked(bytes.slice(0, -30)))).toContain('cannot be searched');
});

test('a file’s name may be in any encoding', async () => {
  const named = (texts, ...names) => {
    const bytes = Buffer.from(zipSync({ 'AA.txt': strToU8(texts[0]), 'BB.txt': strToU8(texts[1]) }));
    const text = bytes
      .toString('latin1')
      .replaceAll('AA.txt', `${names[0]}.txt`)
      .replaceAll('BB.txt', `${names[1]}.txt`);
    return new Uint8Array(Buffer.from(text, 'latin1'));
  };
  for (const names of [
    ['\xd0\xb0', '\xd0\xb1'],
    ['\xa0\xa1', '\xa2\xa3']
  ]) {
    const clean = named(['a', 'b'], ...names);
    expect(await masked(clean)).toBe(clean);
    const files = unzipSync(await masked(named([KEY, 'b'], ...names)));
    expect(Object.values(files).map((bytes) => strFromU8(bytes))).toEqual([STARS, 'b']);
  }
});

test('a part whose tags never close is read once, and not again from each of them', async () => {
  const bytes = zipSync({ '_rels/.rels': strToU8(''), 'a.xml': strToU8(`<${'a'.repeat(20_000)}`.repeat(8)) });
  expect(await masked(bytes)).toBe(bytes);
});
