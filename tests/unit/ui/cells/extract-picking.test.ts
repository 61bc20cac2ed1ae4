import { expect, test } from 'vitest';
import * as z from 'zod';
import { inspect } from '$lib/cells/extract/inspect/inspect';
import { likelyFormat } from '$lib/io/formats/detect';
import { extractOptions } from '$lib/cells/extract/options';
import { suggestType } from '$lib/cells/extract/inspect/suggest';
import { fieldsAt, pickRows, isSingleValue, renamed, tick } from '$lib/ui/cells/extract/picking';
import { treeLines } from '$lib/ui/cells/extract/tree-lines';
import { level, workbook } from '../../../support/workbook';
import { read } from '../../cells/extract/read';

/** The extract form on this source: what it shows, and clicks on lines of its tree by name. */
function form(source, picks = { fields: {} }) {
  const content = { bytes: Buffer.from(source) };
  const format = () => likelyFormat(content);
  const look = async () =>
    inspect(content, z.object(extractOptions).parse({ format: await format(), ...picks }), {
      timeZone: 'UTC',
      troubled: true
    });
  const nodes = (seen) => treeLines(seen.outline, new Set()).map(({ node }) => node);
  const at = async (name) => {
    const seen = await look();
    return [seen, nodes(seen).findLast((node) => node.name === name)];
  };
  return {
    look,
    at,
    picks: () => picks,
    collections: async () => nodes(await look()).flatMap((node) => (node.repeats && node.rowsPath) || []),
    async click(...names) {
      for (const name of names) {
        const [seen, node] = await at(name);
        picks = node.typeProfile ? tick(seen, picks, [node]) : pickRows(seen, picks, node);
      }
      return read(await format(), source, picks.fields, picks);
    }
  };
}

test('a DataSet offers its rows, never its schema, whose date can still be ticked', async () => {
  const schema =
    '<xs:schema><xs:element name="Set" msprop:OnDate="20231104"><xs:element name="a"/><xs:element name="b"/></xs:element></xs:schema>';
  const rows =
    '<r diffgr:id="1"><code>036</code><rate>1.50</rate></r><r diffgr:id="2"><code>840</code><rate>2</rate></r>';
  const dataSet = form(`<Result>${schema}<diffgr:diffgram><Set>${rows}</Set></diffgr:diffgram></Result>`);
  expect(await dataSet.collections()).toEqual(['//r']);
  expect(await dataSet.click('r', 'code', 'rate', '@OnDate')).toEqual([
    ['036', '1.5', '2023-11-04'],
    ['840', '2', '2023-11-04']
  ]);
});

test.each([
  ['<C><C t="2024-01-02"><C c="A">1,5</C><C c="B">2</C></C></C>', ['@c', '.', '@t']],
  ['[{"t":"2024-01-02","rates":[{"c":"A","v":1.5},{"c":"B","v":2}]}]', ['c', 'v', 't']],
  ['[{"t":"2024-01-02"},[{"c":"A","a/b":{"v":1.5}},{"c":"B","a/b":{"v":2}}]]', ['c', 'v', 't']],
  ['{"data":[["A",1.5],["B",2]],"t":"2024-01-02"}', ['0', '1', 't']],
  ['[["A",1.5,"2024-01-02"],["B",2,"2024-01-02"]]', ['0', '1', '2']],
  ['{"columns":["t","v","c"],"data":[["2024-01-02",1.5,"A"],["2024-01-02",2,"B"]]}', ['c', 'v', 't']],
  ['{"c":"A","v":1.5,"t":"2024-01-02"}\n{"c":"B","v":2,"t":"2024-01-02"}', ['c', 'v', 't']],
  [
    '<div><table><tr><th>c<th>v<th>day<tr><td>A<td>1,5<td>02.01.2024<tr><td>B<td>2<td>02.01.2024</table>',
    ['c', 'v', 'day']
  ],
  ['Rates\n\nc;;Rate date\nA;1,5;02.01.2024\nB;2;02.01.2024', ['c', '#2', 'Rate date']]
])('ticks alone read %j', async (source, names) => {
  const each = form(source);
  expect(await each.click(...names)).toEqual([
    ['A', '1.5', '2024-01-02'],
    ['B', '2', '2024-01-02']
  ]);
});

test('an array of as many values as the rows can be ticked, and one of another length cannot', async () => {
  const arrays = form('{"rate":[1.5,2],"tags":["x","y","z"],"day":["2024-01-02","2024-01-03"]}');
  await arrays.click('.');
  const seen = await arrays.look();
  const [rate, tags] = seen.outline.children.map(({ children }) => children[0]);
  expect([isSingleValue(seen, rate), isSingleValue(seen, tags)]).toEqual([true, false]);
  const { rows, fields } = tick(seen, arrays.picks(), [rate]);
  expect(await read('json', '{"rate":[3,4],"day":["2024-01-04","2024-01-05"]}', fields, { rows })).toEqual([
    ['2024-01-04', '3'],
    ['2024-01-05', '4']
  ]);
});

test('an object keyed by code is a collection, with its key as a field', async () => {
  expect(await form('{"base":"EUR","rates":{"USD":1.1,"JPY":160}}').click('*', 'name()', '.', 'base')).toEqual([
    ['USD', '1.1', 'EUR'],
    ['JPY', '160', 'EUR']
  ]);
});

test('fields follow a change of rows, and a value that a row has several of cannot be ticked', async () => {
  const orders = form('<all><order id="1"><line n="a"/><line n="b"/></order><order id="2"><line n="c"/></order></all>');
  await orders.click('order', '@id');
  expect(isSingleValue(...(await orders.at('@n')))).toBe(false);
  expect((await orders.click('line', '@n')).join(' ')).toBe('1,a 1,b 2,c');
  expect(await orders.click('order')).toEqual([['1'], ['2']]);
});

test('a path written by hand is ticked in the tree, also after a renaming', async () => {
  const fields = renamed({ a: 'text', day: { path: '//@on' } }, 'a', 'b');
  const written = form('<all on="x"><r><a>1</a></r><r/></all>', { rows: '//R', fields });
  const names = await Promise.all(
    ['a', '@on'].map(async (name) => written.at(name).then(([seen, node]) => fieldsAt(seen, fields, node)))
  );
  expect(names).toEqual([['b'], ['day']]);
});

test('two readings are offered with what each gives', async () => {
  const { fields } = await form('a;b\n17.918;01/02/2024', { fields: { a: 'decimal', b: 'date' } }).look();
  expect(
    Object.values(fields).map(({ choice }) => choice.options.map(({ value, preview }) => [value, preview]).join(' '))
  ).toEqual(['.,17.918 ,,17918', 'd/M/yyyy,2024-02-01 M/d/yyyy,2024-01-02']);
  const { choice } = await form(Buffer.from('\xc5\xe2\xf0\xee;b\n1;2', 'latin1')).look();
  expect(choice.options[0]).toEqual({ value: 'windows-1251', preview: 'Евро;b 1;2' });
  expect((await form(workbook({ A: [['x']], B: [['y']] })).look()).choice.options[1]).toEqual({
    value: 'B',
    preview: 'y'
  });
});

test('the form asks which line has the headings, until a field names one', async () => {
  const text = 'Report;March\nname;sum\nx;1';
  const lines = async (source) => (await form(source).look()).choice.options.map(({ value }) => value);
  expect(await lines(text)).toEqual([1, 2, 0]);
  expect(await lines('Account;40702\nPeriod;March\nname;sum\nx;1\ny;2')).toEqual([1, 2, 3, 0]);
  expect(await lines('Report;;;March\nname;city;street;note\na;b;c;d')).toEqual([1, 2, 0]);
  expect((await form(text, { fields: { name: 'text' } }).look()).choice).toBeUndefined();
  expect(await form('x;01.03.2025\ny;02.03.2025').click('#1')).toEqual([['x'], ['y']]);
});

test('the form offers the innermost rows, and their groups as columns', async () => {
  const file = workbook({ S: [['name', 'sum'], ['Alfa', 3], level(1, 'a', 1), level(1, 'b', 2)] });
  expect((await form(file).look()).choice.options[0]).toMatchObject({ value: 'skip', takes: ['#group1'] });
  const [seen, node] = await form(file).at('#group1');
  const { fields } = tick(seen, { fields: {} }, [node]);
  expect(await read('xlsx', file, fields, { totals: 'skip' })).toEqual([['Alfa'], ['Alfa']]);
});

test.each(['0042', '1.5', 'A-1'])('a type is suggested from the whole column, which ends in %s', async (last) => {
  const values = [...Array.from({ length: 1500 }, (_, index) => String(index + 1)), last];
  for (const source of [`code,b\n${values.join(',x\n')},x`, JSON.stringify(values.map((code) => ({ code })))])
    expect((await form(source).click('code')).at(-1)).toEqual([last]);
});

test('a type suits the later pages of a reply too', async () => {
  const [bytes, ...more] = ['[{"a":"1","b":1,"c":null,"d":1}]', '[{"a":"02","b":1.5,"c":2}]', '[]'].map((text) =>
    Buffer.from(text)
  );
  const { outline } = await inspect({ bytes, more }, { format: 'json', rows: '.', fields: {} }, { timeZone: 'UTC' });
  expect(outline.children.map(({ typeProfile }) => typeProfile.suggested)).toEqual([
    'text',
    'decimal',
    'integer',
    'integer'
  ]);
});

test.each([
  ['n', ['1', '-20'], 'integer'],
  ['n', ['1', '007'], 'text'],
  ['account', ['40702810400000012345'], 'text'],
  ['n', ['20231104'], 'integer'],
  ['n', ['17,918', '4.6E-05'], 'decimal'],
  ['n', ['2026-08-04T00:00:00+03:00', '01/02/2024'], 'date'],
  ['n', ['2026-08-04T11:30:00+03:00'], 'datetime'],
  ['n', ['true', 'FALSE'], 'boolean'],
  ['n', ['15', '12E3'], 'text'],
  ['n', ['15', '4,07028E+19'], 'integer'],
  ['n', ['1', 'soon'], 'text']
])('%s with %j suggests %s', (name, texts, type) => expect(suggestType(name, texts)).toBe(type));
