import { expect, test } from 'vitest';
import { addChannel } from '$lib/services/sync/domain/access';
import { readRules, storeSettings } from '$lib/services/sync/settings';
import { CLEAN, CONTACT, duplex, itemOf, ruleOf, Site, sync } from '../../../support/sync';
import { changeType, withAttributes } from '../../../support/type-edits';

/** Two sites with one row in common, and a rule that `home` holds. `pass` syncs by the rule as it is stored. */
async function linked(item, home: 'source' | 'destination' = 'source') {
  const [source, destination] = [await Site.with([CONTACT]), await Site.with([CONTACT])];
  const { workspace } = { source, destination }[home];
  const provider = (id, side) => ({ id, name: id, kind: 'local', workspace: side === home ? undefined : 'other' });
  const providers = [provider('a', 'source'), provider('b', 'destination')];
  await storeSettings(workspace, { providers, rules: [ruleOf([item])] });
  const pass = async () =>
    expect(await sync(source, destination, (await readRules(workspace))[0].rule.items)).toEqual(CLEAN);
  await source.add('Contact', { email: 'a', name: 'Ann', phone: '1' });
  await pass();
  return { source, destination, workspace, pass };
}

test.each(['source', 'destination'] as const)(
  'a field renamed in the %s goes on syncing, and no edit is lost',
  async (home) => {
    const { source, destination, workspace, pass } = await linked(duplex('Contact'), home);
    const [own, other] = home === 'source' ? [source, destination] : [destination, source];
    await other.edit('Contact', 'a', { phone: '2' });
    const { followed } = await changeType(
      workspace,
      'Contact',
      { phone: 'mobile' },
      withAttributes({ phone: { type: 'text' } })
    );
    expect(followed).toEqual(['rule rule']);
    await pass();
    expect(await own.rows('Contact')).toEqual([['a', 'Ann', '2', null]]);

    await changeType(workspace, 'Contact', {}, withAttributes({ phone: undefined }));
    await changeType(other.workspace, 'Contact', { phone: 'mobile' });
    await own.edit('Contact', 'a', { mobile: '3' });
    await pass();
    expect(await other.rows('Contact')).toEqual([['a', 'Ann', '3']]);
  }
);

test.each(['source', 'destination'] as const)(
  'a field that is left out stays out when the %s renames it',
  async (home) => {
    const { source, destination, workspace, pass } = await linked(
      itemOf('Contact', { ignoreProperties: ['phone'] }),
      home
    );
    await changeType(workspace, 'Contact', { phone: 'mobile' });
    await source.edit('Contact', 'a', { name: 'Anna' });
    await pass();
    expect(await destination.rows('Contact')).toEqual([['a', 'Anna', null]]);
  }
);

test.each(['source', 'destination'] as const)('filters, values and code follow a rename in the %s', async (home) => {
  const filter = ['!=', ['property', 'name'], ['const', 'name']];
  const values = {
    email: ['property', 'email'],
    name: 'name',
    phone: { code: 'const name = 0; return "[name]:" + [[phone]][name]', expressionKind: 'body' }
  };
  const item = { source: { className: 'Contact', filter }, destination: { className: 'Contact', filter, values } };
  const { source, destination, workspace, pass } = await linked(item, home);
  await changeType(workspace, 'Contact', { email: 'mail', name: 'title', phone: 'mobile' });
  const [email, name, phone] = source.workspace.types.get('Contact').attributes.map((each) => each.name);
  await source.add('Contact', { [email]: 'b', [name]: 'Bob', [phone]: '2' }, { [email]: 'c', [name]: 'name' });
  await pass();
  expect(await destination.rows('Contact')).toEqual([
    ['a', 'Ann', 'Ann:1'],
    ['b', 'Bob', 'Bob:2']
  ]);
});

test('the review names a channel whose guests cannot follow, and a rule whose table gets another key', async () => {
  const { workspace } = await linked(duplex('Contact'));
  await addChannel(workspace, 'Branch', { tables: ['Contact'], writable: false });
  const { cautions, broken } = await changeType(workspace, 'Contact', { phone: 'mobile' }, (type) => ({
    ...type,
    keys: [['name']]
  }));
  expect([cautions, Object.keys(broken)]).toEqual([[expect.stringContaining('“Branch”')], ['rule rule']]);
});

test.each([
  ['both ways', duplex],
  ['one way', itemOf]
])('two ids that the receiver swaps keep their fields and what was written to them, %s', async (_, item) => {
  const { destination, workspace, pass } = await linked(item('Contact'), 'destination');
  const colleague = await Site.with([CONTACT]);
  await sync(destination, colleague, [duplex('Contact')]);
  await colleague.edit('Contact', 'a', { name: 'Anna' });
  await sync(destination, colleague, [duplex('Contact')]);
  await destination.edit('Contact', 'a', { phone: '2' });
  await changeType(workspace, 'Contact', { phone: 'name', name: 'phone' });
  await pass();
  expect(await destination.rows('Contact')).toEqual([['a', 'Anna', '2']]);
});
