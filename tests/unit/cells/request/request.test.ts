import { expect, test } from 'vitest';
import { failureOf, runNotebook } from '../../../support/harness';
import { answering, notebook, reading, withParameters } from '../../../support/notebooks';

const envelope = (namespace) => (body) => `<s:Envelope xmlns:s="${namespace}"><s:Body>${body}</s:Body></s:Envelope>`;
const soap11 = envelope('http://schemas.xmlsoap.org/soap/envelope/');
const soap12 = envelope('http://www.w3.org/2003/05/soap-envelope');
const SOAP = { soap: { action: 'urn:Get' }, body: soap11('<Get/>'), repeatable: true };
const ROW = soap11('<r><a>1</a></r>');
const PARAMETERS = withParameters({
  TEXT: { type: 'text', default: '"a&b/я"' },
  N: { type: 'decimal', default: '1.50' },
  CURRENCY: { type: 'reference', to: 'Currency', default: '"USD"' }
});

async function request(cell, ...replies) {
  const transport = answering(...(replies.length > 0 ? replies : [ROW]));
  const cells = [{ id: 'ask', kind: 'request', url: 'http://localhost/', ...cell }, reading({ a: 'text' })[1]];
  return { ...(await runNotebook(notebook(cells, PARAMETERS), { transport })), calls: transport.calls };
}

test('parameters go to the path, the query and headers, and a null one is left out', async () => {
  const { calls } = await request({
    url: 'http://localhost/{{TEXT}}?c={{CURRENCY}}',
    headers: { 'X-Sum': '{{N}}' },
    params: {
      q: { in: 'query', value: 'attr("TEXT")' },
      none: { in: 'query', value: null },
      'X-Day': { in: 'header', value: 'today()' }
    }
  });
  expect(calls).toEqual([
    {
      method: 'GET',
      url: 'http://localhost/a%26b%2F%D1%8F?c=USD&q=a%26b%2F%D1%8F',
      headers: { 'x-sum': '1.5', 'x-day': '2025-01-31' }
    }
  ]);
});

test.each([
  ['<a>{{TEXT}}</a>', '<a>a&amp;b/я</a>', 'application/xml; charset=utf-8'],
  ['{"a": {{TEXT}}, "n": {{N}}}', '{"a": "a&b/я", "n": 1.5}', 'application/json'],
  ['a={{TEXT}}\n', 'a=a%26b%2F%D1%8F', 'application/x-www-form-urlencoded'],
  ['say {{TEXT}}', 'say a&b/я', 'text/plain; charset=utf-8']
])('the body %j is posted as %j', async (body, sent, type) =>
  expect((await request({ body })).calls).toMatchObject([
    { method: 'POST', body: sent, headers: { 'content-type': type } }
  ])
);

test('a query parameter can have any name, and a typed one is converted or refused', async () => {
  const params = (value) => ({
    'page[size]': { in: 'query', type: 'integer', value },
    $from: { in: 'query', type: 'datetime', value: '"2025-01-31"' }
  });
  expect((await request({ params: params('" 20 "') })).calls[0].url).toBe(
    'http://localhost/?page%5Bsize%5D=20&$from=2025-01-31T00%3A00%3A00'
  );
  expect(await request({ params: params('"many"') })).toMatchObject({
    error: expect.stringContaining('many'),
    calls: []
  });
});

test('the envelope’s namespace chooses the headers of SOAP 1.1 or 1.2', async () => {
  expect((await request(SOAP)).calls[0].headers).toEqual({
    'content-type': 'text/xml; charset=utf-8',
    soapaction: '"urn:Get"'
  });
  expect((await request({ ...SOAP, body: soap12('<Get/>') })).calls[0].headers).toEqual({
    'content-type': 'application/soap+xml; charset=utf-8; action="urn:Get"'
  });
});

test('an action outside ASCII is percent-encoded, and what is encoded already is kept', async () => {
  const soap = { action: 'urn:a%20b#Склад:Get' };
  const sent = '"urn:a%20b#%D0%A1%D0%BA%D0%BB%D0%B0%D0%B4:Get"';
  expect((await request({ ...SOAP, soap })).calls[0].headers.soapaction).toBe(sent);
  expect((await request({ ...SOAP, soap, body: soap12('<Get/>') })).calls[0].headers['content-type']).toContain(sent);
});

const FAULT_11 = soap11('<s:Fault><faultcode>s:Client</faultcode><faultstring>No such day</faultstring></s:Fault>');
const FAULT_12 = soap12(
  '<s:Fault><s:Code><s:Value>s:Client</s:Value></s:Code><s:Reason><s:Text>No such day</s:Text></s:Reason></s:Fault>'
);

test.each([
  ['1.1', 500, FAULT_11],
  ['1.1', 200, FAULT_11],
  ['1.2', 400, FAULT_12]
])('a SOAP %s fault with status %i is shown in its own words, and not asked again', async (_, status, body) => {
  const { error, calls } = await request(SOAP, { status, body });
  expect([error, calls.length]).toEqual(['The service answered with a fault: No such day (s:Client)', 1]);
});

test('a SOAP reply must be an envelope', async () => {
  expect((await request(SOAP, '<r><a>1</a></r>')).error).toContain('not a SOAP envelope: its root is <r>');
});

test('an HTML page or a cut-off body is asked for again', async () => {
  const { rows, calls } = await request({}, '<html><title>Wait</title></html>', ROW.slice(0, -5), ROW);
  expect([rows('rows'), calls.length]).toEqual([[['1']], 3]);
});

test('a page that keeps coming fails the request after five attempts, with its cause', async () => {
  const { record, error, calls } = await request(SOAP, '<html><title>Wait</title></html>');
  expect([record.error.cell, calls.length]).toEqual(['ask', 5]);
  expect(error).toContain('An HTML page came in place of XML: “Wait”.');
});

test('a POST that is not repeatable is sent once', async () => {
  const { record, calls } = await request({ ...SOAP, repeatable: false }, ROW.slice(0, -5), ROW);
  expect([record.status, calls.length]).toEqual(['failed', 1]);
});

test('a reply is decoded by its charset, unless the cell names an encoding', async () => {
  const reply = (charset) => ({
    headers: { 'content-type': `text/xml; charset=${charset}` },
    body: Buffer.from('<r><a>\xff</a></r>', 'latin1')
  });
  expect((await request({}, reply('"windows-1251"'))).rows('rows')).toEqual([['я']]);
  expect((await request({ encoding: 'windows-1251' }, reply('utf-8'))).rows('rows')).toEqual([['я']]);
});

test('a line break in a header’s value sends nothing', async () => {
  const { error, calls } = await request({ params: { 'X-A': { in: 'header', value: '"a\\nb"' } } });
  expect([error, calls]).toEqual([expect.stringContaining('The header X-A has a line break'), []]);
});

test.each([
  [{ body: '<a>{{NOPE}}</a>' }, 'The placeholder NOPE is not a parameter'],
  [{ body: '<a/>', params: { X: { in: 'body', value: 1 } } }, 'The parameter X has no placeholder in the body.'],
  [{ body: 'a', method: 'get' }, 'A GET request cannot have a body.'],
  [{ ...SOAP, soap: { version: '1.2' } }, 'A SOAP 1.2 request needs a body with an envelope']
])('the request %j is refused before the run', async (cell, words) =>
  expect(await failureOf(() => request(cell))).toContain(words)
);
