import { expect, onTestFinished, test } from 'vitest';
import * as commands from '$lib/services/sync/commands';
import { SyncService } from '$lib/services/sync/sync-service';
import { usesSync } from '$lib/store/repositories/sync';
import { threadSandbox } from '../../../../src/cli/sandbox';
import { failureOf } from '../../../support/harness';
import { CONTACT, duplex, ruleOf, Site } from '../../../support/sync';

const RULE = ruleOf([duplex('Contact')], { mode: 'manual' });
const { signal } = new AbortController();

/** Workspace `a`, whose providers are itself and workspace `b`. */
async function linked() {
  const sites = { a: await Site.with([CONTACT]), b: await Site.with([CONTACT]) };
  const host = { workspace: async (id) => sites[id].workspace, nameOf: async (id) => id, sandbox: threadSandbox };
  const [service, other] = Object.entries(sites).map(([id, { workspace }]) => new SyncService(id, workspace, host));
  onTestFinished(() => Promise.all([service.stop(), other.stop()]));
  await commands.saveProvider(service, { id: 'a', name: 'A', kind: 'local', enabled: true });
  await commands.saveProvider(service, { id: 'b', name: 'B', kind: 'local', workspace: 'b', enabled: true });
  return { ...sites, service, other };
}

test('a rule is previewed with nothing written, and once it is saved it syncs and verifies', async () => {
  const { a, b, service } = await linked();
  expect([await usesSync(a.workspace), await usesSync(b.workspace)]).toEqual([true, false]);
  await a.add('Contact', { email: 'ann', name: 'Ann' }, { email: 'bob' });
  await b.add('Contact', { email: 'ann', name: 'Anna' });
  expect((await commands.tryRule(service, RULE, signal))[0]).toMatchObject({ outcome: { new: 1 } });
  expect(b.idOf('Contact', 'bob')).toBeUndefined();

  await commands.saveRule(service, RULE);
  await commands.syncNow(service, RULE.id);
  expect(b.idOf('Contact', 'bob')).toBe(2);
  expect(await commands.syncConflicts(a.workspace)).toMatchObject([{ lost: 'Ann', kept: 'Anna' }]);
  await commands.checkRule(service, RULE, signal);
  expect((await commands.syncOverview(service)).rules[0].status.state).not.toBe('differs');
});

test('a paused rule stays paused when it is edited, and keeps its providers from being deleted', async () => {
  const { service } = await linked();
  await commands.saveRule(service, RULE);
  await commands.pauseRule(service, RULE.id, true);
  await commands.saveRule(service, { ...RULE, name: 'Renamed' });
  expect((await commands.syncOverview(service)).rules).toMatchObject([{ rule: { name: 'Renamed' }, paused: true }]);
  expect(await failureOf(() => commands.deleteProvider(service, 'b'))).toContain('Renamed');
  await commands.deleteRule(service, RULE.id);
  await commands.deleteProvider(service, 'b');
  expect(await commands.syncOverview(service)).toMatchObject({ rules: [], providers: [{ id: 'a' }] });
});

test('exported settings are imported elsewhere as paused, and a provider that names that workspace means itself', async () => {
  const { a, service, other } = await linked();
  await commands.saveRule(service, RULE);
  const file = commands.readSyncFile('b', await (await commands.exportSync(a.workspace)).text(), []);
  expect(file.providers.find(({ id }) => id === 'b').workspace).toBeUndefined();
  await commands.importSync(other, file, true);
  expect((await commands.syncOverview(other)).rules).toMatchObject([{ status: { state: 'paused' } }]);
});
