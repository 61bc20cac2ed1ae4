import { formatMessage } from '$lib/messages/wording';
import { addChannel } from '$lib/services/sync/domain/access';
import { respond, questionText } from '$lib/services/sync/protocol/conversation';
import { syncOnce } from '$lib/services/sync/runner/pass';
import { CALLS } from '$lib/services/sync/protocol/protocol';
import { workspaceDomain } from '$lib/services/sync/domain/workspace-domain';
import { expect, test } from 'vitest';
import { failureOf } from '../../../support/harness';
import { CONTACT, duplex, itemOf, overWire, settingOf, Site, typeOf } from '../../../support/sync';
import { storedText } from '../../../support/storages';

const SALARY = typeOf('Salary', { name: 'text' }, { keys: [['name']] });
const changes = (table) => ({ table, columns: [], filter: null, timeZone: 'UTC', after: 0, limit: 10 });

/** The merge that a guest would send for one contact. */
async function mergeOf(owner) {
  const guest = await Site.with([CONTACT]);
  await guest.add('Contact', { email: 'ann' });
  let merge;
  const destination = overWire(owner, {
    carry: (deliver, text) => (text.includes('"merge"') ? ((merge = JSON.parse(text).request), '{}') : deliver())
  });
  await syncOnce({ ...settingOf(guest, owner, [itemOf('Contact')]), destination }, { retry: false });
  return CALLS.merge.request.parse(merge);
}

test('a token shows and opens only its tables, and an unlisted one looks like none', async () => {
  const owner = await Site.with([CONTACT, SALARY]);
  const domain = overWire(owner, { grant: { tables: ['Contact', 'Run'], writable: true } });
  const told = await domain.call('describe', { asks: [{ className: 'Salary', stream: 's' }] });
  expect([told.tables.map(({ id }) => id), told.answers]).toEqual([
    ['Contact'],
    [{ table: 'Salary', sequence: 0, dropped: 0 }]
  ]);
  const merge = await mergeOf(owner);
  for (const table of ['Salary', 'Nothing', 'Run', 'secret']) {
    const requests = {
      changes: changes(table),
      rows: { ...changes(table), ids: [1], globalIds: [] },
      merge: { ...merge, table },
      held: { table, stream: 's', pages: [0] },
      conflicts: { table, stream: 's' },
      create: { tables: [{ ...told.tables[0], id: table }] }
    };
    for (const [call, request] of Object.entries(requests))
      expect(await failureOf(() => domain.call(call, request))).toContain(
        `There is no table ${table} that can be synced`
      );
  }
});

test('a read-only token reads, and the owner refuses its writes', async () => {
  const [owner, guest] = [await Site.with([CONTACT]), await Site.with()];
  await owner.add('Contact', { email: 'own' });
  const source = overWire(owner, { grant: { tables: ['Contact'], writable: false } });
  const pass = (item) => syncOnce({ ...settingOf(owner, guest, [item]), source }, { retry: false });
  expect(formatMessage((await pass(duplex('Contact'))).problems.get(0), 'en')).toContain('read-only');
  await pass(itemOf('Contact'));
  expect(await guest.rows('Contact')).toEqual([['own', null, null]]);
  const merge = await mergeOf(owner);
  expect(await failureOf(() => source.call('merge', merge))).toContain('read-only');
  expect(await failureOf(() => source.call('create', { tables: [] }))).toContain('read-only');
});

test('a table that a guest makes cannot look into tables that its token does not list', async () => {
  const checks = ['!isEmpty(dict("Salary", attr("email")))', 'attr("email") != "x"', 'nonsense('].map((formula) => ({
    formula,
    message: 'No'
  }));
  const owner = await Site.with([SALARY]);
  const [type] = (await overWire(await Site.with([CONTACT])).call('describe', { asks: [] })).tables.slice(-1);
  const domain = overWire(owner, { grant: { tables: ['Contact'], writable: true } });
  const prying = { ...type.attributes[1], type: 'reference', to: 'Salary' };
  expect(
    await failureOf(() => domain.call('create', { tables: [{ ...type, attributes: [type.attributes[0], prying] }] }))
  ).toContain('Salary');
  await domain.call('create', { tables: [{ ...type, checks }] });
  expect(owner.workspace.types.get('Contact').checks).toEqual([checks[1]]);
});

test('a message of the wrong shape is refused, and a value of the wrong type is set aside', async () => {
  const owner = await Site.with([{ ...CONTACT, attributes: { ...CONTACT.attributes, phone: { type: 'decimal' } } }]);
  const domain = workspaceDomain(owner.workspace);
  const request = await mergeOf(owner);
  const withRow = (change) => questionText(1, 'merge', { ...request, rows: [{ ...request.rows[0], ...change }] });
  for (const text of [
    '',
    'null',
    '{"id":1,"call":"constructor"}',
    withRow({ stamp: 'late' }),
    withRow({ values: [{}] }),
    withRow({ globalIds: [] }),
    withRow({ fieldStamps: { phone: 'late' } }),
    withRow({}).replace(/"stamps":\[.*?\]/, '"stamps":[]')
  ])
    expect((await respond(domain, text)).error).toEqual({ code: 'sync.badMessage' });
  expect((await respond(domain, withRow({ values: ['ann', null, '1.50'] }))).reply.outcome).toMatchObject({
    new: 0,
    setAside: 1
  });
});

test('a channel lists only tables, and a sample has none', async () => {
  const [{ workspace }, sample] = [await Site.with(), await Site.with([], { sample: true })];
  const grant = (table) => ({ tables: [table], writable: false });
  for (const table of ['Run', 'Missing'])
    expect(await failureOf(() => addChannel(workspace, 'A', grant(table)))).toContain(table);
  expect(await failureOf(() => addChannel(sample.workspace, 'A', grant('Currency')))).toContain('sample');
  const token = await addChannel(workspace, 'A', grant('Currency'));
  expect(await storedText(workspace.storage)).not.toContain(token.slice(32));
});
