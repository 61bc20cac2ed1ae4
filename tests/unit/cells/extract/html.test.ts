import { expect, test } from 'vitest';
import { tagReader } from '$lib/io/formats/html/tags';
import { read } from './read';

const page = (body) => `<!doctype html><html><head><title>Rates</title></head><body>${body}</body></html>`;
const table = (rows, attributes = '') => `<table ${attributes}><tr><th>a</th><th>b</th></tr>${rows}</table>`;
const texts = (source, options = {}) => read('html', source, { a: 'text', b: 'text' }, options);

test.each(['html', 'xlsx'])('as %s, the table with the headings is found among those of the layout', async (format) => {
  const rates = '<table><tr><th>Day<th>Amount<tr><td>01.03.2025<td><b>1&nbsp;009,13</b>&nbsp;</table>';
  const source = page(`<table><tr><td><a href="/">Home</a><td>News<tr><td>Menu<td>${rates}</table>`);
  expect(await read(format, source, { day: 'date', amount: 'decimal' })).toEqual([['2025-03-01', '1009.13']]);
});

test('of several tables with the headings, one is chosen by its id, caption or number', async () => {
  const source = page(
    table('<tr><td>1<td>x', 'id=first') + table('<caption>May</caption><tr><td>2<td>x') + table('<tr><td>3<td>x')
  );
  expect(await texts(source)).toContain('first, May, table 3');
  expect(await texts(source, { sheet: 'table 3' })).toEqual([['3', 'x']]);
});

test('a cell that spans rows is in each of them, but an amount counts once', async () => {
  const rows = '<tr><td rowspan=2>Мак<td>x<td rowspan=2>9,13<tr><td>y<tr><td colspan=2>wide<td>5';
  expect(
    await read('html', `<table><tr><th>a<th>b<th>c${rows}</table>`, { a: 'text', b: 'text', c: 'decimal' })
  ).toEqual([
    ['Мак', 'x', '9.13'],
    ['Мак', 'y', null],
    ['wide', null, '5']
  ]);
});

test('a span ends with its row group, and the footer comes last', async () => {
  const groups = '<tfoot><tr><td>f<td>z</tfoot><tbody><tr><td rowspan=0>p<td>x<tr><td>y</tbody><tbody><tr><td>q<td>w';
  expect((await texts(table(groups))).join(' ')).toBe('p,x p,y q,w f,z');
});

test.each([
  ['<b>unclosed', 'unclosed'],
  ['stray</div></span>', 'stray'],
  ['one\n  line<br>two &amp; &laquo;3&#187;', 'one line\ntwo & «3»'],
  ['<span style="display: none"><span>0</span>01</span>seen<i hidden>no</i>', 'seen'],
  ['x<script>write("<td>1")</script><style>td{}</style><!-- <td>2 --><template><td>3</template>', 'x'],
  ['<table><tr><td>framed</table>', 'framed'],
  ['м<sup>2</sup>', 'м²']
])('the cell %j shows %j', async (cell, shown) =>
  expect(await texts(page(`<div>${table(`<tr><td>${cell}<td>next`)}</div>`))).toEqual([[shown, 'next']])
);

test.each(['9.13<sup>1</sup>', '100<br>200', '<s>100</s> 200', '<table><tr><td>1<td>2</table>'])(
  'the figures of %j do not run together',
  async (cell) => expect(await read('html', table(`<tr><td>x<td>${cell}`), { b: 'decimal' })).toMatch(/row 2: b: /)
);

test('a page that Excel saved gives whole values, and keeps its codes', async () => {
  const row =
    '<tr><td x:num="7">007</td><td x:num="1234.567">1 234,57</td></tr><tr><td sdval="45717">03.2025<td sdval="-0.054">-5%';
  expect(await read('xlsx', table(row), { a: 'text', b: 'decimal' })).toEqual([
    ['007', '1234.567'],
    ['03.2025', '-0.054']
  ]);
});

test('a page is in the encoding that its meta names', async () => {
  const meta = '<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">';
  expect(await texts(Buffer.from(meta + table('<tr><td>\xcc\xe0\xea<td>x'), 'latin1'))).toEqual([['Мак', 'x']]);
});

test('a page that is cut off anywhere in or after its table is refused', async () => {
  const source = page(`${table('<tr><td>x</td><td>12</td></tr>')}<p>More below`);
  for (const end of ['>1', '12</td></tr>', '</tab', 'More'])
    expect(await texts(source.slice(0, source.indexOf(end) + end.length))).toContain('cut off');
});

test.each([
  [page('<h1>503</h1><p>Try later'), 'no table. It says: “Rates 503 Try later”'],
  [page('<table><tr><td>Error<td>Access denied</table>'), 'no column “a”'],
  [page('<script>fill()</script>').replace('Rates', ''), 'is empty, or a script'],
  ['<table><td>a<td>b</table>'.repeat(10_001), 'more than 10,000 sheets or tables'],
  ['<table><tr><td>'.repeat(101), 'nested more than 100 deep'],
  [table(`<tr>${'<td colspan=1000>x'.repeat(20)}`), 'more than 18,278 columns'],
  [table(`<tr>${'<td colspan=1000 rowspan=0>x'.repeat(18)}${'<tr><td>y'.repeat(1000)}`), 'far larger than its file']
])('page %# is refused with its cause', async (source, words) => expect(await texts(source)).toContain(words));

test('tags and text are the same wherever the pieces of a page end', () => {
  const source = page(
    '<!-- c --><td class="a &amp; b" ID=x>1&nbsp;2 &unknown; <br/><script>a</b></script>&#1071;</TD >'
  );
  const heard = (size) => {
    let log = '';
    const reader = tagReader({
      start: (name, attributes) => (log += `[${name}${JSON.stringify(attributes)}]`),
      end: (name) => (log += `[/${name}]`),
      text: (text) => (log += text)
    });
    for (let at = 0; at < source.length; at += size) reader.write(source.slice(at, at + size));
    reader.end();
    return log;
  };
  expect(heard(1000)).toContain(
    '[td{"class":"a & b","id":"x"}]1\u00a02 &unknown; [br{}][script{}]a</b>[/script]Я[/td]'
  );
  for (let size = 1; size < 20; size++) expect(heard(size)).toBe(heard(1000));
});
