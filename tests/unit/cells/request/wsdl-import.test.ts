import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { prepareCall } from '$lib/cells/calls/prepare';
import { parseNotebook } from '$lib/notebook/notebook';
import { wsdlAt, wsdlIn } from '$lib/cells/request/wsdl-import';
import { sampleTransport } from '$lib/examples/sample-service';
import { requireEnvelope } from '$lib/io/formats/soap/fault';
import { formatMessage } from '$lib/messages/wording';
import { Pacer } from '$lib/io/http/pacer';
import { readXml } from '../../../support/xml';
import { upstreamTransport } from '../../../../src/server/upstream';
import { failureOf, newWorkspace, NOW, runNotebook, testClock } from '../../../support/harness';
import { hasReference, reference } from '../../../support/servers';
import { SHOP_SCHEMA, shopWsdl, startShop } from '../../../support/shop';
import { answering, notebook } from '../../../support/notebooks';

const transport = upstreamTransport({ routes: new Map() });
afterAll(transport.close);

const at = (url, through = transport) =>
  wsdlAt(url, { transport: through, pacer: new Pacer(testClock()) }, new AbortController().signal);
const given = (files) =>
  wsdlIn(Object.entries<string>(files).map(([name, text]) => ({ name, bytes: Buffer.from(text) })));
const cellsOf = ({ request, extract }, more = {}) => [
  { id: 'ask', kind: 'request', ...request, ...more },
  ...(extract ? [{ id: 'rows', kind: 'extract', ...extract }] : [])
];

async function shopDraft(options = {}) {
  const shop = await startShop(options);
  onTestFinished(shop.close);
  return { shop, draft: (await at(`${shop.address}/shop.wsdl`)).draft(0, 0) };
}

describe('a server made with the soap package', () => {
  test.each(['1.1', '1.2'])(
    'takes a document request of SOAP %s, and the drafted extract reads its reply',
    async (version) => {
      const { shop, draft } = await shopDraft({ version });
      const { error, rows } = await runNotebook(notebook(cellsOf(draft), { timeZone: 'Europe/Moscow' }), { transport });
      expect(error).toBeUndefined();
      // With no zone, the package reads the midnight as its own machine's.
      expect(shop.asked).toEqual([{ since: new Date('2025-02-01T00:00:00'), status: 'open' }]);
      expect(Object.keys(draft.extract.fields)).toEqual(['number', 'day', 'amount', 'shop']);
      expect(rows('rows')).toEqual([
        ['007', '2025-01-30', '12345678901234567.89', 'North'],
        ['008', '2025-01-31', '0.1', 'North']
      ]);
    }
  );

  test('gets an optional element once its parameter has a value', async () => {
    const { shop, draft } = await shopDraft();
    draft.request.params.limit.value = '5';
    await runNotebook(notebook(cellsOf(draft)), { transport });
    expect(shop.asked[0].range).toEqual({ limit: 5 });
  });

  test.each(['literal', 'encoded'])('takes an rpc/%s request', async (use) => {
    const { draft } = await shopDraft({ style: 'rpc', use });
    expect(draft.request.body.includes('xsi:type="xsd:int"')).toBe(use === 'encoded');
    [draft.request.params.a.value, draft.request.params.b.value] = ['2', '40'];
    expect((await runNotebook(notebook(cellsOf(draft)), { transport })).rows('rows')).toEqual([['42']]);
  });

  test.each([false, true])('takes a UsernameToken, with digest: %s', async (digest) => {
    const password = 'p<a&ss wörd';
    const authenticate = ({ UsernameToken: { Username, Password, Nonce, Created } }) => {
      const hash = createHash('sha1')
        .update(Buffer.from(Nonce.$value, 'base64'))
        .update(Created + password);
      return Username === 'ann' && Password.$value === (digest ? hash.digest('base64') : password);
    };
    const { shop, draft } = await shopDraft({ authenticate });
    const run = (value) =>
      runNotebook(notebook(cellsOf(draft, { auth: { kind: 'wsse', user: 'ann', secret: 'PASS', digest } })), {
        transport,
        secrets: async () => [{ name: 'PASS', value, origins: [shop.address] }]
      });
    expect((await run(password)).rows('rows')).toHaveLength(2);
    expect((await run('another one')).error).toContain('Invalid username or password');
  });
});

test('the sample service describes itself, and answers what is drafted', async () => {
  const wsdl = await at(
    'https://www.cbr.ru/DailyInfoWebServ/DailyInfo.asmx?WSDL',
    sampleTransport(() => NOW)
  );
  const draft = wsdl.draft(
    0,
    wsdl.listing.ports[0].operations.findIndex(({ name }) => name === 'GetCursOnDateXML')
  );
  expect(draft.extract).toBeUndefined();
  const extract = { format: 'xml', rows: '//ValuteCursOnDate', fields: { VchCode: 'text' } };
  expect((await runNotebook(notebook(cellsOf({ ...draft, extract })))).rows('rows')).toContainEqual(['USD']);
});

test('an http address in a WSDL that came over https is offered as https, and so are its imports', async () => {
  const source = answering(shopWsdl().replace('"types.xsd"', '"http://shop.test/types.xsd"'), SHOP_SCHEMA);
  expect((await at('https://shop.test/soap?wsdl', source)).draft(0, 0).request.url).toBe('https://shop.test/soap');
  expect(source.calls.map(({ url }) => url)).toEqual(['https://shop.test/soap?wsdl', 'https://shop.test/types.xsd']);
});

test('a schema is found by its namespace, whatever its file is called', async () => {
  const wsdl = await given({ 'saved (1).xml': SHOP_SCHEMA, 'shop.wsdl': shopWsdl() });
  expect(wsdl.listing.warnings).toEqual([]);
  expect(wsdl.draft(0, 0).request).toMatchObject({
    url: 'http://shop.test/soap',
    soap: { action: 'urn:shop#ListOrders' },
    params: { since: { type: 'datetime' }, status: { value: '"open"' }, limit: { type: 'integer', optional: true } }
  });
});

test('an import that was not given is named', async () => {
  const { warnings } = (await given({ 'shop.wsdl': shopWsdl() })).listing;
  expect(warnings.map((warning) => formatMessage(warning, 'en'))).toEqual([
    expect.stringContaining('imports types.xsd')
  ]);
});

describe('what a draft sends for a null', () => {
  const nillable = (name, type) => `<xs:element name="${name}" type="xs:${type}" nillable="true"/>`;
  const holder = (name, keys, inner) =>
    `<xs:element name="${name}" ${keys}><xs:complexType><xs:sequence>${inner}</xs:sequence></xs:complexType></xs:element>`;
  const members = [
    nillable('Дата', 'date'),
    '<xs:element name="note" type="xs:string" nillable="true" minOccurs="0"/>',
    holder('Отбор', 'nillable="true"', `<xs:element name="code" type="xs:int"/>${nillable('sum', 'decimal')}`),
    holder('range', 'minOccurs="0"', nillable('from', 'int') + nillable('to', 'int'))
  ];
  const schema = SHOP_SCHEMA.replace(
    /<xs:element name="ListOrders">[^]*?(?=<xs:element name="ListOrdersResponse")/,
    holder('ListOrders', 'nillable="true"', members.join('')).replace(
      /<\/xs:complexType><\/xs:element>$/,
      '<xs:attribute name="Склад" type="xs:string"/>$&'
    )
  );
  const outline = ({ name, attributes, children, text }) => {
    const inner = children.filter(({ type }) => type === 'element').map(outline);
    const own = Object.entries(attributes).flatMap(([key, value]) =>
      key.startsWith('xmlns') ? [] : ` ${key}=${value}`
    );
    return `${name.split(':')[1]}${own.join('')}(${inner.join(', ') || text.trim()})`;
  };

  test.each([
    [{}, 'ListOrders(Дата xsi:nil=true(), Отбор xsi:nil=true())'],
    [
      { Склад: '"A"', Дата: '"2025-01-31"', code: '7', to: '9' },
      'ListOrders Склад=A(Дата(2025-01-31), Отбор(code(7), sum xsi:nil=true()), range(from xsi:nil=true(), to(9)))'
    ]
  ])('with %j it is %s', async (values, sent) => {
    const { request } = (await given({ 'types.xsd': schema, 'shop.wsdl': shopWsdl() })).draft(0, 0);
    for (const [name, value] of Object.entries(values)) request.params[name].value = value;
    const service = answering('<Envelope/>');
    await runNotebook(notebook(cellsOf({ request })), { transport: service });
    const { body } = service.calls[0];
    expect(outline(readXml({ bytes: Buffer.from(body) }).children[0])).toBe(`Envelope(Body(${sent}))`);
    expect(body).toContain('xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"');
  });
});

describe('the extract drafted for rpc/encoded', () => {
  const types = `<xs:complexType name="Line"><xs:all><xs:element name="code" type="xs:string"/><xs:element name="sum" type="xs:decimal"/></xs:all></xs:complexType>
    <xs:complexType name="Lines" xmlns:enc="http://schemas.xmlsoap.org/soap/encoding/" xmlns:w="http://schemas.xmlsoap.org/wsdl/"><xs:complexContent>
    <xs:restriction base="enc:Array"><xs:attribute ref="enc:arrayType" w:arrayType="t:Line[]"/></xs:restriction></xs:complexContent></xs:complexType>`;
  const line = (code) => `<code>${code}</code><sum>1.50</sum>`;
  const stored = (code) => `<multiRef id="${code}">${line(code)}</multiRef>`;

  test.each([
    ['Lines', `<r><sum><Line>${line('a')}</Line><Line>${line('b')}</Line></sum></r>`, 'a,1.5,b,1.5'],
    [
      'Lines',
      `<r><sum href="#all"/></r><multiRef id="all"><sum href="#a"/><sum href="#b"/></multiRef>${stored('a')}${stored('b')}`,
      'a,1.5,b,1.5'
    ],
    ['Line', `<r><sum href="#a"/></r>${stored('a')}`, 'a,1.5']
  ])('reads %s however the server writes them (%#)', async (type, body, expected) => {
    const wsdl = shopWsdl({ style: 'rpc', use: 'encoded' }).replace('"sum" type="xs:int"', `"sum" type="t:${type}"`);
    const files = { 'shop.wsdl': wsdl, 'types.xsd': SHOP_SCHEMA.replace('</xs:schema>', `${types}$&`) };
    const cells = cellsOf((await given(files)).draft(0, 0));
    const { error, rows } = await runNotebook(notebook(cells), {
      transport: answering(`<Envelope><Body>${body}</Body></Envelope>`)
    });
    expect(error ?? rows('rows').flat().join()).toBe(expected);
  });
});

test('a type that holds itself is unfolded once', async () => {
  const schema = SHOP_SCHEMA.replace('name="status" type="t:Status"', 'name="top" type="t:Record"').replace(
    '<xs:element name="number" type="xs:string"/>',
    '$&<xs:element name="parent" type="t:Record" minOccurs="0"/>'
  );
  const { params } = (await given({ 'types.xsd': schema, 'shop.wsdl': shopWsdl() })).draft(0, 0).request;
  expect(Object.keys(params)).toEqual(['since', 'number', 'limit']);
});

test.each([
  ['<html><title>Sign in</title></html>', 'Sign in'],
  [SHOP_SCHEMA, 'This is not a WSDL: its root is <xs:schema>'],
  ['<description xmlns="http://www.w3.org/ns/wsdl"/>', 'WSDL 2.0'],
  ['<definitions xmlns="http://schemas.xmlsoap.org/wsdl/"/>', 'no SOAP operations']
])('what is not a usable WSDL is refused (%#)', async (text, words) =>
  expect(await failureOf(() => given({ 'a.wsdl': text }))).toContain(words)
);

describe.skipIf(!hasReference)('recorded WSDLs', () => {
  const names = hasReference ? readdirSync(reference('recordings')) : [];
  const file = (name) => ({ name, bytes: readFileSync(reference(`recordings/${name}`)) });

  test.each(names.filter((name) => name.endsWith('.wsdl')))(
    '%s drafts an envelope for each operation',
    async (name) => {
      const wsdl = await wsdlIn(names.filter((each) => each.startsWith(name.replace('.wsdl', ''))).map(file));
      const scope = { tables: await newWorkspace(), timeZone: 'UTC', fields: [], attributes: [], now: () => NOW };
      expect(wsdl.listing.warnings).toEqual([]);
      wsdl.listing.ports.forEach(({ operations, version }, port) =>
        operations.forEach((operation, index) => {
          const [cell] = parseNotebook(notebook(cellsOf(wsdl.draft(port, index)))).cells;
          const { body, headers } = prepareCall(cell, scope).build({});
          requireEnvelope(readXml({ bytes: body }).children[0].name);
          expect(Buffer.from(body).toString()).toContain(`:${operation.name}`);
          expect(headers['content-type'].includes('soap+xml')).toBe(version === '1.2');
        })
      );
    }
  );
});
