import { expect, test } from 'vitest';
import { CLEAN, CONTACT, duplex, itemOf, Site, sync, typeOf } from '../../../support/sync';

const ONE_WAY = [itemOf('Contact')];

async function pair(emails, types = [CONTACT], items = ONE_WAY) {
  const [a, b] = [await Site.with([CONTACT]), await Site.with(types)];
  await a.add('Contact', ...emails.map((email) => ({ email, name: email, phone: email })));
  await sync(a, b, items);
  return [a, b];
}

/** Each row takes the next one's key. */
async function rotate(site, emails, table = 'Contact') {
  await site.edit(table, emails[0], { email: 'spare' });
  for (let at = emails.length - 1; at > 0; at--)
    await site.edit(table, emails[at], { email: emails[(at + 1) % emails.length] });
  await site.edit(table, 'spare', { email: emails[1] });
}

test.each([
  [['ann', 'bob'], ONE_WAY],
  [['ann', 'bob', 'cy'], [duplex('Contact')]],
  [['ann', 'bob'], [itemOf('Contact', { cancelDestinationChanges: true })]]
])('the rows %j can exchange their keys (%#)', async (emails, items) => {
  const [a, b] = await pair(emails, [CONTACT], items);
  await rotate(a, emails);
  expect([await sync(a, b, items), await b.rows('Contact')]).toEqual([CLEAN, await a.rows('Contact')]);
});

test('if one of them cannot be taken, neither moves, and both do once it can, however far apart they lie', async () => {
  const checks = [{ formula: 'attr("name") != "?"', message: 'Give a name.' }];
  const emails = Array.from({ length: 1100 }, (_, at) => `n${at}`);
  const [a, b] = await pair(emails, [{ ...CONTACT, checks }]);
  const before = await b.rows('Contact');
  await rotate(a, ['n0', 'n1099']);
  for (const email of ['n0', 'n600']) await a.edit('Contact', email, { name: '?' });
  expect([(await sync(a, b, ONE_WAY)).held.length, await b.rows('Contact')]).toEqual([3, before]);
  await a.edit('Contact', 'n0', { name: 'Good' });
  expect((await sync(a, b, ONE_WAY)).held).toEqual([expect.stringMatching(/^n600 /)]);
});

test('two rows that want one key do not both get it', async () => {
  const [a, b] = await pair(['ann', 'bob', 'cy'], [{ ...CONTACT, keys: [['email'], ['phone']] }]);
  const before = await b.rows('Contact');
  for (const [email, phone] of [
    ['cy', 'bob'],
    ['ann', 'bob'],
    ['bob', 'ann']
  ])
    await a.edit('Contact', email, { phone });
  expect([(await sync(a, b, ONE_WAY)).held.length, await b.rows('Contact')]).toEqual([3, before]);
});

test('references within the table follow the rows, not their old keys', async () => {
  const types = [typeOf('Person', { email: 'text', name: 'text', boss: 'Person' }, { keys: [['email']] })];
  const [a, b, items] = [await Site.with(types), await Site.with(types), [itemOf('Person')]];
  await a.add('Person', ...['ann', 'bob', 'cy'].map((email) => ({ email, name: email })));
  await sync(a, b, items);
  for (const email of ['cy', 'ann']) await a.edit('Person', email, { boss: 'bob' });
  await rotate(a, ['ann', 'bob'], 'Person');
  expect([await sync(a, b, items), await b.rows('Person')]).toEqual([CLEAN, await a.rows('Person')]);
});

test('so do those of a row whose own key has changed', async () => {
  const types = [typeOf('Person', { email: 'text', name: 'text', boss: 'Person' }, { keys: [['email']] })];
  const [a, b, items] = [await Site.with(types), await Site.with(types), [itemOf('Person')]];
  await a.add('Person', ...['ann', 'bob', 'cy'].map((email) => ({ email, name: email })));
  await sync(a, b, items);
  await a.edit('Person', 'cy', { email: 'di', boss: 'bob' });
  await rotate(a, ['ann', 'bob'], 'Person');
  expect([await sync(a, b, items), await b.rows('Person')]).toEqual([CLEAN, await a.rows('Person')]);
});

const PEOPLE = [
  typeOf('Person', { email: 'text', name: 'text', boss: 'Person' }, { keys: [['email']] }),
  typeOf('Call', { topic: 'text', person: 'Person' })
];

test.each(['renamed', 'deleted'])('a reference finds the new holder of a key whose row was %s', async (fate) => {
  const [a, b, items] = [await Site.with(PEOPLE), await Site.with(PEOPLE), [itemOf('Person'), itemOf('Call')]];
  await a.add('Person', { email: 'bob', name: 'Old' }, { email: 'cy' });
  await a.edit('Person', 'cy', { boss: 'bob' });
  await a.add('Call', { topic: 'x', person: 'bob' });
  await sync(a, b, items);
  await a.edit('Person', 'cy', { email: 'di', boss: null });
  await a.edit('Call', 'x', { person: null });
  await (fate === 'renamed' ? a.edit('Person', 'bob', { email: 'rob' }) : a.remove('Person', 'bob'));
  await a.add('Person', { email: 'bob' });
  await a.edit('Person', 'di', { boss: 'bob' });
  await a.edit('Call', 'x', { person: 'bob' });
  if (fate === 'renamed') await a.edit('Person', 'rob', { name: 'Rob' });
  const tables = (site) => Promise.all([site.rows('Person'), site.rows('Call')]);
  expect([await sync(a, b, items), await tables(b)]).toEqual([CLEAN, await tables(a)]);
  await a.remove('Call', 'x');
  await a.remove('Person', 'di', 'bob');
  expect([await sync(a, b, items), await tables(b)]).toEqual([CLEAN, await tables(a)]);
});

test('a reference keeps to its row when the other side has given that row’s key to another', async () => {
  const [a, b, items] = [await Site.with(PEOPLE), await Site.with(PEOPLE), [duplex('Person'), duplex('Call')]];
  await a.add('Person', { email: 'ann', name: 'Ann' }, { email: 'bob', name: 'Bob' });
  await sync(a, b, items);
  await rotate(b, ['ann', 'bob'], 'Person');
  await a.add('Call', { topic: 'for Ann', person: 'ann' });
  expect(await sync(a, b, items)).toEqual(CLEAN);
  for (const site of [a, b]) expect(await site.rows('Call')).toEqual([['for Ann', 'bob']]);
});
