import { expect, test } from 'vitest';
import { IncompleteError } from '$lib/io/formats/content';
import { failureOf } from '../../../support/harness';
import { readXml } from '../../../support/xml';

const read = (data, encoding = undefined) => readXml({ bytes: Buffer.from(data), encoding });
const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>`;
const CP1251 = Buffer.from('<a>\xc5\xe2\xf0\xee</a>', 'latin1');

function isIncomplete(data) {
  try {
    read(data);
  } catch (error) {
    return error instanceof IncompleteError;
  }
  return false;
}

test('values stay text, with references and CDATA read', () => {
  expect(read('<constructor>007 M&#252;ller &amp; <![CDATA[<b>]]> c</constructor>').text).toBe('007 Müller & <b> c');
});

test('a byte-order mark or blank lines may come before the declaration', () => {
  for (const start of ['\ufeff', '\r\n\n']) expect(read(`${start}${declared('utf-8')}<a>я</a>`).text).toBe('я');
});

test('the source’s encoding comes before the declaration’s', () => {
  expect(read(Buffer.concat([Buffer.from(declared('windows-1251')), CP1251])).text).toBe('Евро');
  expect(read(`${declared('windows-1251')}<a>Иена</a>`, 'utf-8').text).toBe('Иена');
  expect(read(Buffer.from('\ufeff<a>я</a>', 'utf16le'), 'utf-16').text).toBe('я');
});

test.each([
  ['utf-8', CP1251],
  ['windows-1251', `${declared('windows-1251')}<a>Иена</a>`],
  ['iso-8859-2', `${declared('iso-8859-2')}<a>ř</a>`],
  ['utf-16', `${declared('utf-16')}<a>1</a>`]
])('bytes that are not %s are an error that names encoding', async (encoding, data) =>
  expect(await failureOf(() => read(data))).toContain(`The bytes are not ${encoding} text. Set the cell’s encoding`)
);

test('an unknown encoding is named', async () => {
  expect(await failureOf(() => read('<a/>', 'klingon'))).toContain('“klingon” is not an encoding');
});

test('a document cut at any byte is incomplete', () => {
  const bytes = Buffer.from(
    `\ufeff${declared('utf-8')}\r\n<!DOCTYPE s:a [<!ELEMENT b ANY>]><?pi a>b?><!-- x > y --><s:a xmlns:s="u" k='1>0'>\r\n` +
      '<b>Евро 😀😀😀😀😀😀 &amp; &#1103; > 2</b><c/><![CDATA[ <d> ]]><!-- <e> --><?pi c>d?><f g="&lt;>"></f ></s:a>'
  );
  const cuts = Array.from(bytes, (_, length) => bytes.subarray(0, length));
  expect(cuts.filter((cut) => !isIncomplete(cut)).map(String)).toEqual([]);
  expect(read(bytes).children[0].name).toBe('s:a');
});

test.each(['<a><b></a>', '<a>R&D</a>', '<a/><b/>', '<a/>junk', '<a b=1/>', '{"a":1}'])(
  '%s is wrong, and asking again would not help',
  async (text) => {
    expect(await failureOf(() => read(text))).toMatch(/not well formed|not XML/);
    expect(isIncomplete(text)).toBe(false);
  }
);

test('the line of a mistake counts blank lines at the start', async () => {
  expect(await failureOf(() => read('\n\n<a>\n<b></c>\n</a>'))).toContain('at line 4, column 4');
});

test('a bare & is reported where it stands, however far the next semicolon is', async () => {
  for (const rest of ['', '&lt;'])
    expect(await failureOf(() => read(`<a><![CDATA[&]]>\n<b>R&D</b>\n<b>${rest}</b></a>`))).toContain(
      'at line 2, column 5: An &'
    );
});

test('an HTML page is named by its title, even when it is well formed', async () => {
  const page = '<!DOCTYPE html><html><head><title>Just a moment</title></head></html>';
  expect(await failureOf(() => read(page))).toContain('An HTML page came in place of XML: “Just a moment”.');
  expect(isIncomplete(page)).toBe(true);
});

test('declared entities and deep nesting are refused', async () => {
  for (const body of ['<a>&x;</a>', '<a/>'])
    expect(await failureOf(() => read(`<!DOCTYPE a [<!ENTITY x "y">]>${body}`))).toContain('declares entities');
  for (const depth of [101, 50_000])
    expect(await failureOf(() => read('<a>'.repeat(depth) + '</a>'.repeat(depth)))).toContain('more than 100 deep');
});
