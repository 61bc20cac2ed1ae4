import { expect, test } from 'vitest';
import { IncompleteError } from '$lib/io/formats/content';
import { readXmlTree } from '$lib/io/formats/xml/tree';
import { failureOf } from '../../../support/harness';

const rootOf = async (text) => (await readXmlTree({ bytes: Buffer.from(text) })).children[0];
const membersOf = async (text) => (await rootOf(text)).children.map(({ name, text }) => `${name}=${text}`);

test('a body that is cut off midway gives no part of itself', () =>
  expect(rootOf('<l><r>1</r><r>2</r><r>')).rejects.toThrow(IncompleteError));

test.each(['007', '12E3', '1.10', 'true', '0x1F'])('%s stays text', async (value) => {
  const { text, attributes } = await rootOf(`<a k="${value}">${value}</a>`);
  expect([text, attributes.k]).toEqual([value, value]);
});

test('no, one or many items are all a list, in the order of the document', async () => {
  expect(await Promise.all(['<l/>', '<l><a>1</a></l>', '<l><a>1</a><b/><a>3</a></l>'].map(membersOf))).toEqual([
    [],
    ['a=1'],
    ['a=1', 'b=', 'a=3']
  ]);
});

test('references are decoded once, and only those of XML are known', async () => {
  const { text, attributes } = await rootOf('<a k="&#x44F;&quot;&amp;lt;">M&#252;ller &amp;nbsp; &#128512;&apos;</a>');
  expect([text, attributes.k]).toEqual(["Müller &nbsp; 😀'", 'я"&lt;']);
  expect(await failureOf(() => rootOf('<a>&nbsp;</a>'))).toContain('not well formed');
});

test('a document with very many references is read', async () =>
  expect((await rootOf(`<a>${'<b>&lt;&#252;</b>'.repeat(3000)}${'&amp;'.repeat(120_000)}</a>`)).text).toBe(
    '<ü'.repeat(3000) + '&'.repeat(120_000)
  ));

test('names that differ only in their prefix stay apart', async () => {
  const source = '<r a:k="1" b:k="2"><a:id>3</a:id><b:id>4</b:id></r>';
  expect((await rootOf(source)).attributes).toEqual({ 'a:k': '1', 'b:k': '2' });
  expect(await membersOf(source)).toEqual(['a:id=3', 'b:id=4']);
});

test('text keeps its spaces around CDATA, comments and elements', async () =>
  expect((await rootOf('<r>a <![CDATA[&amp;]]> c<!-- x --> <i>d</i><?p q?> e</r>')).text).toBe('a &amp; c d e'));

test('xsi:nil can be told from empty text', async () =>
  expect((await rootOf('<r><a xsi:nil="true"/><a/></r>')).children.map(({ attributes }) => attributes)).toEqual([
    { 'xsi:nil': 'true' },
    {}
  ]));

test.each(['constructor', '__proto__', 'prototype', 'toString'])('%s is a name like any other', async (name) => {
  const source = `<r ${name}="0"><${name}>1</${name}><${name}/><${name} k="v"/></r>`;
  expect(await membersOf(source)).toEqual([`${name}=1`, `${name}=`, `${name}=`]);
  expect(Object.entries((await rootOf(source)).attributes)).toEqual([[name, '0']]);
});

test('a well-formed HTML page is refused', async () =>
  expect(await failureOf(() => rootOf('<html><head><title>Sign in</title></head></html>'))).toContain(
    'An HTML page came in place of XML: “Sign in”.'
  ));

test('a DOCTYPE is passed over, unless it declares entities', async () => {
  const doctype = '<!DOCTYPE a PUBLIC "-//A//B" "a.dtd" [<!ELEMENT a ANY><!ATTLIST a k CDATA #IMPLIED><!-- > -->]>';
  expect((await rootOf(`<?xml version="1.0"?>\n${doctype}<a>1</a>`)).text).toBe('1');
  expect(await failureOf(() => rootOf('<!DOCTYPE a [<!ENTITY x "y">]><a>&x;</a>'))).toContain('declares entities');
});

test('a hundred levels are read, and no more', async () => {
  const nested = (depth) => `${'<a>'.repeat(depth)}1${'</a>'.repeat(depth)}`;
  expect((await rootOf(nested(100))).text).toBe('1');
  expect(await failureOf(() => rootOf(nested(101)))).toContain('more than 100 deep');
});
