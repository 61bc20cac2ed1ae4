import { syncOnce } from '$lib/sync/pass';
import { expect, test } from 'vitest';
import { CLEAN, CONTACT, duplex, itemOf, overWire, settingOf, Site, sync } from '../../support/sync';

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
  expect([b.workspace.table('Contact').head.lastId, await b.conflicts('Contact')]).toEqual([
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
