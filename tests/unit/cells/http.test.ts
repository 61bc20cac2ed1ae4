import { expect, test } from 'vitest';
import { failureOf, resumeNotebook } from '../../support/harness';
import { answering, runOn } from '../../support/notebooks';

const RECORDS = [
  { name: 'a"&lt;я', sum: '12345678901234567.891' },
  { name: '{{rows}}', sum: null },
  { name: 'c/d', sum: '-0.10' }
];

async function send(cell, { replies = ['ok'], records = RECORDS, ...options } = {}) {
  const transport = answering(...replies);
  const cells = [{ id: 'out', kind: 'http', url: 'http://localhost/in', ...cell }];
  const run = await runOn(records, { name: 'text', sum: 'decimal' }, cells, { transport, ...options });
  return { ...run, calls: transport.calls, bodies: transport.calls.map(({ body }) => body) };
}

test('rows go in batches, in order, as JSON with exact numbers', async () => {
  const { bodies, calls } = await send({ batch: 2, body: '{"items": {{rows}}}' });
  expect(bodies).toEqual([
    '{"items": [{"name":"a\\"<я","sum":12345678901234567.891},{"name":"{{rows}}","sum":null}]}',
    '{"items": [{"name":"c/d","sum":-0.1}]}'
  ]);
  expect(calls[0]).toMatchObject({ method: 'POST', headers: { 'content-type': 'application/json' } });
});

test.each([
  [{ format: 'xml', element: 'r', fields: ['name'] }, '<rows><r><name>a&quot;&lt;я</name></r></rows>'],
  [{ format: 'csv' }, 'name,sum\r\n"a""<я",12345678901234567.891\r\n']
])('%j writes %j', async (cell, body) =>
  expect((await send(cell, { records: RECORDS.slice(0, 1) })).bodies).toEqual([body])
);

test('a request for each row can name its fields', async () => {
  const cell = { batch: 1, method: 'PUT', url: 'http://localhost/{{name}}', body: '{{row}}', fields: ['sum'] };
  expect((await send(cell)).calls[2]).toMatchObject({ url: 'http://localhost/c%2Fd', body: '{"sum":-0.1}' });
});

test('a row that cannot be written stops the cell before anything is sent', async () => {
  const { error, calls } = await send({ batch: 1, url: 'http://localhost/{{sum}}' });
  expect([error, calls]).toEqual([expect.stringContaining('Row 2'), []]);
});

test('a body with no place for the rows is refused', async () => {
  expect(await failureOf(() => send({ body: '{}' }))).toContain('Write {{rows}}');
});

test('a batch that may have arrived is not sent again, and the error says how far it got', async () => {
  const { error, calls } = await send(
    { batch: 2, retries: { count: 2, delay: 0 } },
    { replies: ['ok', { status: 503, body: '' }] }
  );
  expect(calls).toHaveLength(2);
  expect(error).toContain('Rows 3–3 to http://localhost failed, with 2 rows sent before.');
});

test('a resumed run sends only the batches that did not go', async () => {
  const { record, workspace } = await send({ batch: 1, attempts: 1 }, { replies: ['ok', { status: 429, body: '' }] });
  const transport = answering('ok');
  expect((await resumeNotebook(workspace, record.id, { transport })).record.status).toBe('succeeded');
  expect(transport.calls.map(({ body }) => JSON.parse(body)[0].name)).toEqual(['{{rows}}', 'c/d']);
});

test('a redirect is not taken for delivery', async () => {
  const transport = { send: async () => ({ status: 200, headers: {}, bytes: new Uint8Array(), redirected: true }) };
  expect((await send({}, { transport })).error).toContain('not known whether it took the data');
});

test.each([{ sample: true }, { dry: true }])(
  'with %j it sends nothing, and says what it would have',
  async (options) => {
    const log = [];
    const { calls } = await send({ batch: 2 }, { ...options, onLog: ({ message }) => log.push(message) });
    expect(calls).toEqual([]);
    expect(log).toContainEqual({
      code: 'http.wouldSend',
      values: { count: 3, requests: 2, origin: 'http://localhost' }
    });
  }
);
