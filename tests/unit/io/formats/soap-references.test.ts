import { expect, test } from 'vitest';
import { runNotebook } from '../../../support/harness';
import { notebook, reading } from '../../../support/notebooks';

async function read(body, rows, fields) {
  const source = `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>${body}</s:Body></s:Envelope>`;
  const run = await runNotebook(notebook(reading(fields, { rows })), { files: { source } });
  return run.error ?? run.rows('rows').join(' ');
}

const FIELDS = { name: 'text', qty: 'integer' };
const AXIS = `<listResponse><item href="#b"/><item href="#a"/></listResponse>
  <multiRef id="a"><name>Nut</name><qty href="#n"/></multiRef>
  <multiRef id="b"><name><![CDATA[Bolt]]></name><qty href="#n"/></multiRef>
  <multiRef id="n">42</multiRef>`;

test.each(['//item', '//name/..', '/Envelope/Body/listResponse/item'])(
  'a value written by reference is read in its place, once and in the list’s order, by %s',
  async (rows) => expect(await read(AXIS, rows, FIELDS)).toBe('Bolt,42 Nut,42')
);

test('a value is also found where it was written, but never twice', async () => {
  const list = (name) => `<r><${name} href="#a"/></r><t:Part id="a"><name>Nut</name><qty>1</qty></t:Part>`;
  expect([await read(list('Item'), '//Part', FIELDS), await read(list('Part'), '//Part', FIELDS)]).toEqual([
    'Nut,1',
    'Nut,1'
  ]);
});

test('SOAP 1.2 refers to a value that stands in another row', async () => {
  const body = '<l><r><name>A</name><qty enc:id="x">7</qty></r><r><name>B</name><qty enc:ref="x"/></r></l>';
  expect(await read(body, '//r', FIELDS)).toBe('A,7 B,7');
});

test('a reference back to what holds a row gives its plain values', async () => {
  const body = '<l href="#c"/><m id="c"><name>Ann</name><order><buyer href="#c"/></order></m>';
  expect(await read(body, '//l/order', { name: { path: 'buyer/name' } })).toBe('Ann');
});

test('a reference to nothing fails, while a link is data', async () => {
  expect(await read(AXIS.replace('id="n"', 'id="m"'), '//item', FIELDS)).toContain(
    '“n”, which the reply does not hold'
  );
  const links = '<l id="top"><r><a href="#top">Up</a><b href="#end"/></r></l>';
  expect(await read(links, '//r', { a: 'text', b: { path: 'b/@href' } })).toBe('Up,#end');
});

test('references that multiply without bound are refused', async () => {
  const level = (at) => `<m id="i${at}"><a href="#i${at + 1}"/><b href="#i${at + 1}"/></m>`;
  const body = `${Array.from({ length: 40 }, (_, at) => level(at)).join('')}<m id="i40">1</m>`;
  expect(await read(body, '//a', FIELDS)).toContain('too many times');
});
