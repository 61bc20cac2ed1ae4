import fc from 'fast-check';
import { expect, test } from 'vitest';
import { template } from '$lib/io/formats/template';
import { failureOf } from '../../../support/harness';
import { readXml } from '../../../support/xml';

const fill = (source, format, text, bare = false) => template(source, format).fill(() => ({ text, bare }));
const texts = fc.string({ unit: fc.constantFrom(...'<>&"\'\\/?#%=+ \t\r\nяa.😀', ']]>', '{{X}}', '$&') });
const always = (law) =>
  fc.assert(
    fc.property(texts, (text) => void law(text)),
    { seed: 5 }
  );

test('any text comes back from an XML element, attribute or CDATA section', () =>
  always((text) => {
    const source = `<a b="{{X}}" c='>{{X}}'><d>{{ X }}</d><e><![CDATA[{{X}}]]></e></a>`;
    const { attributes, children } = readXml({ bytes: Buffer.from(fill(source, 'xml', text)) }).children[0];
    expect([attributes.b, attributes.c, ...children.map((child) => child.text)]).toEqual([
      text,
      `>${text}`,
      text,
      text
    ]);
  }));

test('any text comes back from JSON, in quotes or not', () =>
  always((text) =>
    expect(JSON.parse(fill('{"a": "\\"{{X}}", "b": {{X}}}', 'json', text))).toEqual({ a: `"${text}`, b: text })
  ));

test('any text comes back from a path, a query or a form', () =>
  always((text) => {
    const url = new URL(fill('http://localhost/{{X}}?q={{X}}', 'url', `x${text}`));
    expect([decodeURIComponent(url.pathname), url.searchParams.get('q')]).toEqual([`/x${text}`, `x${text}`]);
    expect([...new URLSearchParams(fill('q={{X}}', 'form', text))]).toEqual([['q', text]]);
  }));

test('JSON gets numbers and null bare', () => {
  expect([fill('[{{X}}]', 'json', '1.5', true), fill('[{{X}}]', 'json', null)]).toEqual(['[1.5]', '[null]']);
});

test('a place or a value that no escaping makes safe is refused', async () => {
  for (const source of ['<{{X}}/>', '<a {{X}}/>', '<a><!-- "{{X}}" --></a>'])
    expect(await failureOf(() => template(source, 'xml'))).toContain('stands in a tag or a comment');
  expect(await failureOf(() => fill('<a>{{X}}</a>', 'xml', '\0'))).toContain('control character');
  expect(await failureOf(() => fill('http://localhost/a/{{X}}', 'url', '..'))).toContain('another path');
});
