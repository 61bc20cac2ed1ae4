import { describe, expect, test } from 'vitest';
import { failureOf, NOW } from '../../../support/harness';
import { CLEAN, duplex, itemOf, ruleOf, Site, sync, typeOf } from '../../../support/sync';

const DEAL = typeOf(
  'Deal',
  {
    code: 'text',
    status: 'text',
    sum: 'decimal',
    won: 'boolean',
    day: 'date',
    at: 'datetime',
    currency: 'Currency',
    home: 'text'
  },
  { keys: [['code']] }
);
const DEALS = [
  {
    code: 'a',
    status: 'active',
    sum: '9.5',
    won: true,
    day: '2023-12-31',
    at: '2023-12-31T21:00:00Z',
    currency: 'USD',
    home: 'north.example'
  },
  {
    code: 'b',
    status: 'O"Brien\n',
    sum: '10',
    won: false,
    day: '2024-01-01',
    at: '2024-12-31T20:59:59Z',
    currency: 'EUR',
    home: 'south.example'
  },
  { code: 'c', status: '7', sum: '100.000000000000000001', day: '2024-12-31', at: '2024-12-31T21:00:00Z' },
  { code: 'd', day: '2025-02-01', at: '2025-01-31T22:30:00Z' }
];
const [property, constant] = [(name) => ['property', name], (value) => ['const', value]];
const ACTIVE = ['==', property('status'), constant('active')];
const codes = async (site) => (await site.rows('Deal')).map(([code]) => code).join('');

async function sites() {
  const [a, b] = [await Site.with([DEAL]), await Site.with([DEAL])];
  await a.add('Deal', ...DEALS);
  return [a, b];
}

async function sent(item, rule = {}) {
  const [a, b] = await sites();
  expect(await sync(a, b, [itemOf('Deal', item)], rule)).toEqual(CLEAN);
  return codes(b);
}

describe('a filter', () => {
  test.each([
    [ACTIVE, 'a'],
    [['!=', property('status'), constant('active')], 'bcd'],
    [['>', property('sum'), constant(10)], 'c'],
    [['<', property('sum'), constant('10.0')], 'a'],
    [['>=', property('day'), constant('2024-12-31')], 'cd'],
    [['<=', constant('100.000000000000000001'), property('sum')], 'c'],
    [['and', ['>', property('sum'), constant(-1)], ['<', property('sum'), constant(50)], ['not', ACTIVE]], 'b'],
    [['or', ACTIVE, ['isNull', property('sum')]], 'ad'],
    [['not', ['isNull', property('currency')]], 'ab'],
    [['==', property('won'), constant(false)], 'b'],
    [['==', property('won'), constant(null)], 'cd'],
    [['==', property('status'), constant(7)], 'c'],
    [['==', property('status'), constant('O"Brien\n')], 'b'],
    [['==', property('currency'), constant('EUR')], 'b'],
    [['==', property('home'), ['sourceProvider', 'domain']], 'a'],
    [['==', property('home'), ['destinationProvider', 'domain']], 'b'],
    [[], 'abcd']
  ])('%j selects %s', async (filter, expected) => {
    expect(await sent({ filter })).toBe(expected);
  });

  test('holds on the item and on either side, and all of them together', async () => {
    const small = ['<', property('sum'), constant(50)];
    expect(await sent({ source: { className: 'Deal', filter: small } })).toBe('ab');
    expect(await sent({ destination: { className: 'Deal', filter: small } })).toBe('ab');
    expect(await sent({ filter: ['not', ACTIVE], source: { className: 'Deal', filter: small } })).toBe('b');
  });

  test('of the destination also decides what travels back', async () => {
    const [a, b] = [await Site.with([DEAL]), await Site.with([DEAL])];
    await b.add('Deal', ...DEALS);
    await sync(a, b, [duplex('Deal', { destination: { className: 'Deal', filter: ACTIVE } })]);
    expect(await codes(a)).toBe('a');
  });

  test('does not delete a row that leaves it, and has the source read again when it changes', async () => {
    const [a, b] = await sites();
    await sync(a, b, [itemOf('Deal', { filter: ACTIVE })]);
    await a.edit('Deal', 'a', { status: 'closed' });
    await sync(a, b, [itemOf('Deal', { filter: ACTIVE })]);
    expect((await b.rows('Deal')).map((row) => row.slice(0, 2))).toEqual([['a', 'active']]);
    await sync(a, b, [itemOf('Deal')]);
    expect(await b.rows('Deal')).toEqual(await a.rows('Deal'));
  });

  test.each([
    [['==', property('home'), ['sourceProvider', 'token']]],
    [['like', property('home'), constant('x')]],
    [['==', property('home')]],
    [Array.from({ length: 50 }).reduce((filter) => ['not', filter], ACTIVE)]
  ])('is refused when it is not of the listed forms: %j', async (filter) => {
    expect(await failureOf(() => ruleOf([itemOf('Deal', { filter })]))).toMatch(
      /^items\[1\]\.filter: A filter looks like/
    );
  });

  test('names a field that the table lacks', async () => {
    const [a, b] = await sites();
    const { problems } = await sync(a, b, [itemOf('Deal', { filter: ['isNull', property('state')] })]);
    expect(problems).toEqual([expect.stringMatching(/state.*code, status/)]);
  });
});

describe('a window', () => {
  const YEAR = ['2024-01-01', '2024-12-31'];

  test('on an attribute includes both days, in the rule’s time zone', async () => {
    expect(await sent({ intervalProperty: 'day' }, { interval: YEAR })).toBe('bc');
    expect(await sent({ intervalProperty: 'at' }, { interval: YEAR, timeZone: 'Europe/Moscow' })).toBe('ab');
    expect(await sent({ intervalProperty: 'at' }, { interval: 'hour' })).toBe('d');
    expect(await sent({ intervalProperty: 'day' }, { interval: 'day' })).toBe('d');
  });

  test.each([
    ['hour', 'c'],
    ['day', 'bc'],
    [['2025-01-29', '2025-01-29'], 'a'],
    [null, 'abc']
  ])('%j on the time of change selects %s', async (interval, expected) => {
    let now;
    const [a, b] = [await Site.with([DEAL], { now: () => now }), await Site.with([DEAL])];
    for (const [code, hours] of [
      ['a', 48],
      ['b', 2],
      ['c', 0.5]
    ]) {
      now = NOW - hours * 3_600_000;
      await a.add('Deal', { code });
    }
    now = NOW;
    await sync(a, b, [itemOf('Deal')], { interval });
    expect(await codes(b)).toBe(expected);
  });
});
