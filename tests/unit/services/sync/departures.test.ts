import { syncOnce } from '$lib/services/sync/runner/pass';
import { expect, test } from 'vitest';
import { CLEAN, CONTACT, duplex, itemOf, overWire, settingOf, Site, sync, typeOf } from '../../../support/sync';

const ACTIVE = ['==', ['property', 'name'], ['const', 'active']];
const filtered = (side, make = itemOf) => [make('Contact', { [side]: { className: 'Contact', filter: ACTIVE } })];
const pair = async () => [await Site.with([CONTACT]), await Site.with([CONTACT])];

test.each(['source', 'destination'])('a row that left the %s’s filter is still deleted there', async (side) => {
  const [[a, b], items] = [await pair(), filtered(side)];
  await a.add('Contact', { email: 'ann', name: 'active' });
  await sync(a, b, items);
  await a.edit('Contact', 'ann', { name: 'left' });
  await sync(a, b, items);
  expect(await b.rows('Contact')).toEqual([['ann', 'active', null]]);
  await a.remove('Contact', 'ann');
  expect([await sync(a, b, items), await b.rows('Contact')]).toEqual([CLEAN, []]);
});

test('its values stay behind, and an edit that the deletion meets is logged', async () => {
  const [[a, b], items, texts] = [await pair(), filtered('source'), []];
  await a.add('Contact', { email: 'ann', name: 'active' }, { email: 'private' });
  await sync(a, b, items);
  await b.edit('Contact', 'ann', { phone: '2' });
  await a.edit('Contact', 'ann', { name: 'private' });
  await a.remove('Contact', 'ann', 'private');
  const destination = overWire(b, { carry: (deliver, text) => (texts.push(text), deliver()) });
  await syncOnce({ ...settingOf(a, b, items), destination }, { retry: true });
  expect(texts.join()).not.toContain('private');
  expect([b.workspace.table('Contact').lastId, await b.conflicts('Contact')]).toEqual([
    1,
    [['ann', 'phone', '2', null]]
  ]);
});

test('in duplex, so is a row that came from the other side', async () => {
  const [[a, b], items] = [await pair(), filtered('source', duplex)];
  await b.add('Contact', { email: 'ann', name: 'active' });
  await sync(a, b, items);
  await a.edit('Contact', 'ann', { name: 'left' });
  await a.remove('Contact', 'ann');
  expect([await sync(a, b, items), await b.rows('Contact')]).toEqual([CLEAN, []]);
});

test('a filter still protects a row that its rule never carried', async () => {
  const [a, b] = await pair();
  await b.add('Contact', { email: 'ann', name: 'other' });
  await sync(b, a, [itemOf('Contact')], { id: 'another' });
  await a.remove('Contact', 'ann');
  expect([await sync(a, b, filtered('source', duplex)), await b.rows('Contact')]).toEqual([
    CLEAN,
    [['ann', 'other', null]]
  ]);
});

const SALE = typeOf('Sale', { number: 'text', day: 'date' }, { keys: [['number']] });

test('a deletion outside a date window takes only a row that the rule has carried', async () => {
  const [a, b] = [await Site.with([SALE]), await Site.with([SALE])];
  const items = [itemOf('Sale', { intervalProperty: 'day' })];
  await a.add('Sale', { number: 'carried', day: '2023-06-01' }, { number: 'kept', day: '2023-06-01' });
  await a.add('Sale', { number: 'copied', day: '2022-06-01' }, { number: 'own', day: '2022-06-01' });
  await b.add('Sale', { number: 'own', day: '2022-06-01' });
  const copy = itemOf('Sale', { filter: ['==', ['property', 'number'], ['const', 'copied']] });
  await sync(a, b, [copy], { id: 'another' });
  await sync(a, b, items, { interval: ['2023-01-01', '2023-12-31'] });
  await a.remove('Sale', 'carried', 'copied', 'own');
  expect(await sync(a, b, items, { interval: ['2024-01-01', '2024-12-31'] })).toEqual(CLEAN);
  expect((await b.rows('Sale')).map(([number]) => number)).toEqual(['copied', 'kept', 'own']);
});

test('where edits are put back, an old deletion outside the window spares the row that took its place', async () => {
  const [a, b, c] = [await Site.with([SALE]), await Site.with([SALE]), await Site.with([SALE])];
  const items = [itemOf('Sale', { intervalProperty: 'day', cancelDestinationChanges: true })];
  const year = (number) => sync(a, b, items, { interval: [`${number}-01-01`, `${number}-12-31`] });
  const sale = { number: '1', day: '2023-06-01' };
  await a.add('Sale', sale);
  await year(2023);
  await a.remove('Sale', '1');
  await c.add('Sale', sale);
  await sync(c, b, [itemOf('Sale')], { id: 'another' });
  await sync(c, a, [itemOf('Sale')], { id: 'another' });
  await year(2023);
  expect(await b.rows('Sale')).toEqual([['1', '2023-06-01']]);
  expect([await year(2024), await b.rows('Sale')]).toEqual([CLEAN, await a.rows('Sale')]);
});
