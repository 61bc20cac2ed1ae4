import { afterAll, expect, onTestFinished, test } from 'vitest';
import { odataAt } from '$lib/cells/request/odata-import';
import { Pacer } from '$lib/io/http/pacer';
import { upstreamTransport } from '../../../../src/server/upstream';
import { failureOf, runNotebook, testClock } from '../../../support/harness';
import { answering, notebook } from '../../../support/notebooks';
import { start1C } from '../../../support/odata';
import { startService } from '../../../support/services';

const base = await start1C('letmein');
const transport = upstreamTransport({ routes: new Map() });
afterAll(() => (base.close(), transport.close()));

const AUTH = { kind: 'basic', user: 'Анна', secret: 'PASS' } as const;
const secrets = async () => [{ name: 'PASS', value: 'letmein', origins: [base.address] }];
const open = (url, through, auth?) =>
  odataAt(url, { transport: through, secrets, pacer: new Pacer(testClock()) }, new AbortController().signal, auth);
const ROOT = `${base.address}/base/odata/standard.odata/`;

test.each(['', '/ru_RU/#e1cib', '/odata/standard.odata', '/odata/standard.odata/Document_Оплата?$top=1'])(
  'a 1C base is found from its address and “%s”',
  async (rest) => {
    const { sets, draft } = await open(`${base.address}/base${rest}`, transport, AUTH);
    expect(sets).toEqual(['Document_Оплата', 'AccumulationRegister_Продажи_RecordType']);
    expect(sets.map((set) => draft(set).request.url)).toEqual([
      `${ROOT}${sets[0]}?$format=json&$select=**&$orderby=Ref_Key&$top=1000`,
      `${ROOT}${sets[1]}?$format=json&$orderby=Recorder,LineNumber&$top=1000`
    ]);
  }
);

test('the drafted cells load every page, with exact and typed values', async () => {
  const { request, extract } = (await open(ROOT, transport, AUTH)).draft('Document_Оплата');
  const cells = [
    { id: 'ask', kind: 'request', ...request, auth: AUTH },
    { id: 'rows', kind: 'extract', ...extract }
  ];
  const { error, warnings, rows } = await runNotebook(notebook(cells, { timeZone: 'Europe/Moscow' }), {
    transport,
    secrets
  });
  expect([error, warnings]).toEqual([undefined, []]);
  expect(rows('rows').map((row) => row.slice(1))).toEqual([
    ['001', '2024-12-31T21:30:00Z', true, '1234567890123456.125'],
    ['002', '2025-01-01T21:30:00Z', true, '1234567890123456.225'],
    ['003', null, true, '1234567890123456.325']
  ]);
});

test.each([
  ['4.0', '', 'value'],
  ['1.0', 'm:DataServiceVersion="2.0"', 'd/results']
])('inherited and complex properties of another service are fields (version %s)', async (version, stated, rows) => {
  const metadata = `<Edmx Version="${version}"><DataServices ${stated}><Schema Namespace="a.b" Alias="S">
    <ComplexType Name="Place"><Property Name="City" Type="Edm.String"/></ComplexType>
    <EntityType Name="Base" BaseType="S.Shop"><Key><PropertyRef Name="Id"/></Key><Property Name="Id" Type="Edm.Int64"/></EntityType>
    <EntityType Name="Shop" BaseType="S.Base"><Property Name="At" Type="a.b.Place"/><Property Name="Kind" Type="S.Enum"/></EntityType>
    <EntityContainer><EntitySet Name="Shops" EntityType="a.b.Shop"/></EntityContainer></Schema></DataServices></Edmx>`;
  const { extract } = (await open('https://api.test/v1/$metadata', answering(metadata))).draft('Shops');
  expect(extract).toEqual({
    format: 'json',
    rows,
    fields: { Id: 'integer', At_City: { path: 'At/City', type: 'text' }, Kind: 'text' }
  });
});

test('a missing login, another kind of address and an empty interface each say what to do', async () => {
  expect(await failureOf(() => open(ROOT, transport))).toContain('wants a user and a password');
  expect(await failureOf(() => open(`${base.address}/other`, transport))).toContain('No OData service answers');
  expect(await failureOf(() => open(ROOT, answering('<Edmx/>')))).toContain('an administrator chooses');
});

test.each([
  [0, undefined],
  [1, 'The list changed before page 2'],
  [2, 'The list changed before page 3']
])('a deletion after page %i cannot hide another item', async (deletesAfter, problem) => {
  const list = [1, 2, 3, 4, 5].map((id) => ({ id }));
  let pages = 0;
  const service = await startService((_, { searchParams }) => {
    const [skip, top] = ['$skip', '$top'].map((name) => Number(searchParams.get(name)));
    if (top > 1 && pages++ === deletesAfter) list.shift();
    return JSON.stringify({ value: list.slice(skip, skip + top) });
  });
  onTestFinished(() => service.close());
  const { paging } = (await open(ROOT, transport, AUTH)).draft('Document_Оплата').request;
  const cells = [
    { id: 'ask', kind: 'request', url: `${service.address}/?$top=2`, paging },
    { id: 'rows', kind: 'extract', format: 'json', rows: 'value', fields: { id: 'integer' } }
  ];
  const run = await runNotebook(notebook(cells), { transport });
  expect(run.error ?? String(run.rows('rows'))).toContain(problem ?? '2,3,4,5');
});
