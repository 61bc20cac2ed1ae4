import { expect, test } from 'vitest';
import { parseNotebook } from '$lib/notebook/notebook';
import { tryPaging } from '$lib/cells/request/paging/trial';
import { contextOf } from '$lib/runtime/preview/context';
import { Pacer } from '$lib/io/http/pacer';
import { failureOf, newWorkspace, NOW, testClock } from '../../../support/harness';
import { notebook } from '../../../support/notebooks';

const SIZE = 3;

/** `answer` gives a position's JSON, or a status. */
async function trial(by, answer, reader = undefined) {
  const [cell] = parseNotebook(
    notebook([{ id: 'ask', kind: 'request', url: 'https://a.test/', paging: { by } }])
  ).cells;
  const send = async ({ url }) => {
    const reply = answer(Number(new URL(url).searchParams.get(by)));
    return { status: typeof reply === 'number' ? reply : 200, headers: {}, bytes: Buffer.from(JSON.stringify(reply)) };
  };
  const scope = { tables: await newWorkspace(), timeZone: 'UTC', fields: [], attributes: [], now: () => NOW, reader };
  const host = { transport: { send }, pacer: new Pacer(testClock()) };
  return tryPaging(
    cell,
    scope,
    contextOf(
      { cursor: { inputs: () => ({ parameters: {} }), history: {} }, trace: {}, warnings: [] },
      host,
      new AbortController().signal
    )
  );
}

const items = (count, from, size = SIZE) => Array.from({ length: count }, (_, id) => ({ id })).slice(from, from + size);
const pageOf = (count, index, rest = {}) => ({ size: SIZE, at: 1700000000, ...rest, data: items(count, index * SIZE) });

test.each([
  ['counts from 0', 0, (page) => pageOf(7, page)],
  ['counts from 0 and has one page', 0, (page) => pageOf(2, page)],
  ['takes 0 for 1', 1, (page) => pageOf(7, Math.max(page - 1, 0))],
  ['takes 0 for all', 1, (page) => (page === 0 ? { data: items(7, 0, 7) } : pageOf(7, page - 1))],
  ['refuses 0', 1, (page) => (page === 0 ? 400 : pageOf(7, page - 1))],
  ['refuses 0 with status 200', 1, (page) => (page === 0 ? { message: 'No' } : pageOf(7, page - 1))],
  ['has nothing at 0', 1, (page) => (page === 0 ? { data: [] } : pageOf(7, page - 1))]
])('a service that %s begins at page %i', async (_, first, answer) => {
  expect(await trial('page', answer)).toEqual({ first });
  expect(await trial('page', answer, { format: 'json', rows: 'data' })).toEqual({ first });
});

test('an object in place of a top list is no page 0', async () => {
  const answer = (page) => (page === 0 ? { id: 'bad_page' } : items(7, (page - 1) * SIZE));
  expect(await trial('page', answer, { format: 'json', rows: '.' })).toEqual({ first: 1 });
});

test('one refusal of page 0 does not lose it', async () => {
  const refusals = [{ message: 'Slow down' }];
  expect(await trial('page', (page) => (page === 0 && refusals.pop()) || pageOf(7, page))).toEqual({ first: 0 });
});

test.each([0, 1])('an offset that counts from %i is found, with its total', async (first) => {
  const answer = (offset) => ({ meta: { всего: 8 }, data: items(8, Math.max(offset - first, 0)) });
  expect(await trial('offset', answer)).toEqual({ first, total: 'meta/всего' });
});

test.each([7, 9])(
  'of the numbers beside %i items, the total is the one that the last page bears out',
  async (count) => {
    const rest = { limit: 6, totalAmount: 12, n: count };
    expect(await trial('page', (page) => (page > 2 ? 404 : pageOf(count, page, rest)))).toEqual({
      first: 0,
      total: 'n'
    });
  }
);

test('in a list of one page, neither its size nor its own count is taken for the total', async () => {
  const withTotal = (total) => (page) => pageOf(SIZE, page, { total: total(page) });
  expect(
    await trial(
      'page',
      withTotal(() => SIZE)
    )
  ).toEqual({ first: 0, total: 'total' });
  expect(
    await trial(
      'page',
      withTotal((page) => (page === 0 ? SIZE : 0))
    )
  ).toEqual({ first: 0 });
});

test.each([
  [() => pageOf(7, 0), 'Check the name of the paging parameter'],
  [() => ({ data: [] }), 'no items at 0 or at 1'],
  [() => 401, 'status 401']
])('nothing is guessed where the service does not tell (%#)', async (answer, words) =>
  expect(await failureOf(() => trial('page', answer))).toContain(words)
);
