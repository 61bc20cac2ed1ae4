import { readExchange, writeExchange } from '$lib/services/sync/rules/exchange';
import { invitationText, readInvitation } from '$lib/services/sync/protocol/invitation';
import { relayUrl } from '$lib/services/sync/protocol/line';
import { readProviders, readRules, readToken, removeProvider, storeSettings } from '$lib/services/sync/settings';
import { rulesUsing } from '$lib/services/sync/rules/uses';
import { expect, test } from 'vitest';
import { failureOf } from '../../../support/harness';
import { Site } from '../../../support/sync';

const REMOTE = {
  id: '5f0c1e9a7b3d4c2e8f6a1b0c9d8e7f60',
  name: 'Branch',
  kind: 'erawebsocket',
  serverAddress: 'https://era.example.com',
  domain: 'branch.era.example',
  token: 'very-secret',
  enabled: true,
  state: 'connected',
  statusText: 'OK'
};
const LOCAL = { id: 'a1b2c3d4-0000-4000-8000-123456789abc', name: 'Here', kind: 'local', domain: 'main.era.example' };
const RULE = {
  id: 'c0ffee',
  name: 'Contacts',
  sourceProvider_id: LOCAL.id,
  destinationProvider_id: REMOTE.id,
  mode: 'realtime',
  interval: ['2024-01-01', '2024-12-31'],
  items: [
    {
      name: 'Contacts',
      source: { className: 'smart/Currency', filter: ['==', ['property', 'code'], ['const', 'USD']] },
      destination: {
        className: 'smart/Currency',
        values: { '*': '*', name: { code: "'[number]'", expressionKind: 'expression' } }
      },
      ignoreProperties: ['id'],
      direction: 'duplex',
      cancelDestinationChanges: false
    }
  ]
};
const read = (data) => readExchange(JSON.stringify(data));

test('Era’s JSON is read as one entry, a list or a group, and is written back without the token', async () => {
  const exchange = read([REMOTE, RULE, LOCAL]);
  expect(read({ providers: [REMOTE, LOCAL], rules: [RULE] })).toEqual(exchange);
  expect(read(RULE)).toEqual({ providers: [], rules: [RULE] });
  expect(exchange.providers[0]).toEqual({ ...REMOTE, kind: 'websocket', state: undefined, statusText: undefined });

  const { workspace } = await Site.with();
  await storeSettings(workspace, exchange);
  const text = writeExchange(
    await readProviders(workspace),
    (await readRules(workspace)).map(({ rule }) => rule)
  );
  expect(readExchange(text)).toEqual({
    ...exchange,
    providers: exchange.providers.map((each) => ({ ...each, token: undefined }))
  });
  const holders = (await workspace.storage.range('')).filter(([, value]) => Buffer.from(value).includes(REMOTE.token));
  expect(holders.map(([key]) => key)).toEqual([expect.stringMatching(/^secret\//)]);

  const users = (...what) => rulesUsing(workspace, ...what).then((rules) => rules.length);
  expect([
    await users('Currency'),
    await users('Currency', 'number'),
    await users('Currency', 'name'),
    await users('CurrencyRate')
  ]).toEqual([1, 1, 1, 0]);
  expect(await failureOf(() => removeProvider(workspace, LOCAL.id))).toContain(
    'The rule “Contacts” uses this provider'
  );
});

test('a long number in a filter keeps every digit', () => {
  const text = JSON.stringify(RULE).replace('"USD"', '0.12345678901234567891');
  expect(readExchange(text).rules[0].items[0].source.filter[2]).toEqual(['const', '0.12345678901234567891']);
});

test.each([
  ['{"kind": ', /^This is not JSON/],
  ['[1]', /^No providers or rules/],
  [JSON.stringify({ ...REMOTE, kind: 'ftp' }), /^Branch: kind: The kind must be/],
  [JSON.stringify({ ...RULE, interval: ['2024-02-30', '2024-12-31'] }), /^Contacts: interval: The window must be/],
  [JSON.stringify(RULE).replace('duplex', 'duplx'), /^Contacts: items\[1\]\.direction: /],
  [
    JSON.stringify(RULE).replace('"*":"*"', '"a":["sourceProvider","token"]'),
    /^Contacts: items\[1\]\.destination\.values\.a: A value is/
  ],
  [JSON.stringify([RULE, RULE]), /^Two entries have the id c0ffee/]
])('a mistake is named: %#', async (text, expected) => {
  expect(await failureOf(() => readExchange(text))).toMatch(expected);
});

test('a rule is not stored without its providers, nor a remote provider in a sample', async () => {
  const [{ workspace }, sample] = [await Site.with(), await Site.with([], { sample: true })];
  expect(await failureOf(() => storeSettings(workspace, read([LOCAL, RULE])))).toContain(
    `names the provider ${REMOTE.id}`
  );
  expect(await readProviders(workspace)).toEqual([]);
  expect(await failureOf(() => storeSettings(sample.workspace, read(REMOTE)))).toContain('sample');
});

test('a token stays when its provider is saved again, and never goes to another address', async () => {
  const { workspace } = await Site.with();
  await storeSettings(workspace, read(REMOTE));
  await storeSettings(workspace, read({ ...REMOTE, token: undefined, name: 'Renamed' }));
  expect(await readToken(workspace, REMOTE.id)).toBe(REMOTE.token);
  await storeSettings(workspace, read({ ...REMOTE, token: undefined, serverAddress: 'https://other.example.com' }));
  expect(await readToken(workspace, REMOTE.id)).toBeUndefined();
});

test('a rule is paused in a copy of its workspace', async () => {
  const { workspace } = await Site.with();
  await storeSettings(workspace, read([REMOTE, RULE, LOCAL]));
  expect((await readRules(workspace))[0].paused).toBe(false);
  workspace.head = { ...workspace.head, replica: 'restored' };
  expect((await readRules(workspace))[0].paused).toBe(true);
});

test('an address leads to its relay, and needs TLS unless it is this machine', async () => {
  expect(['https://a.example', 'wss://a.example/tools/relay', 'http://localhost:4750/#/main'].map(relayUrl)).toEqual([
    'wss://a.example/relay',
    'wss://a.example/tools/relay',
    'ws://localhost:4750/relay'
  ]);
  expect(await failureOf(() => relayUrl('http://a.example'))).toContain('https://');
  expect(await failureOf(() => relayUrl('a.example:4750'))).toContain('not a server’s address');
  const invitation = { serverAddress: 'https://a.example/x', domain: 'north.example', token: 'abc' };
  expect(readInvitation(` ${invitationText(invitation)}\n`)).toEqual(invitation);
});

test.each(['ignoreProperty', 'ignoredProperties', 'ignore_properties', 'ingoreProperties', 'filters', 'Values'])(
  'the key %s is not passed over, since more would be sent than was meant',
  async (key) => {
    const [item] = RULE.items;
    for (const odd of [{ [key]: ['name'] }, { source: { ...item.source, [key]: ['name'] } }])
      expect(await failureOf(() => read({ ...RULE, items: [{ ...item, ...odd }] }))).toContain(key);
  }
);
