import { fail } from '$lib/core/error';
import { addChannel, channelsOf, checkedDomain, publish, readAccess, revokeChannel } from './domain/access';
import type { Channel, Publication } from './domain/access';
import { checked, readExchange, writeExchange, type RulesFile } from './rules/exchange';
import { readConflicts } from './inbox/inbox';
import { previewRule, requireWorkable, type Finding } from './checks/inspection';
import { readJournal, type SyncJournal, type ListedConflict } from './checks/journal';
import { relayUrl } from './protocol/line';
import type { LinkStatus } from './protocol/link';
import type { TableType } from './protocol/protocol';
import { providerSchema, type Provider, type ProviderEntry } from './provider';
import { ruleSchema, type Rule } from './rules/rule';
import type { RuleStatus } from './runner/rule-runner';
import { readProviders, readRules, readToken, removeProvider, removeRule, storeSettings } from './settings';
import { describeType } from './domain/table-types';
import { verifyRule, type VerificationResult } from './checks/verification';
import type { Grant } from './domain/workspace-domain';
import type { Workspace } from '$lib/store/workspace';
import type { WorkspaceId, WorkspaceInfo } from '../workspaces/workspace-info';
import type { SyncService } from './sync-service';

export type LiveProvider = Provider & LinkStatus & { hasToken: boolean };

export interface LiveRule {
  rule: Rule;
  paused: boolean;
  status: RuleStatus;
}

export interface SyncOverview {
  providers: LiveProvider[];
  rules: LiveRule[];
  publication?: Publication & LinkStatus;
  lastPublication?: Publication;
  channels: (Channel & { guests: number })[];
}

export async function syncOverview(service: SyncService): Promise<SyncOverview> {
  const { home, publisher } = service;
  const access = await readAccess(home);
  const providers = service.providers.map(async ({ provider, link }) => {
    return { ...provider, ...link.status, hasToken: (await readToken(home, provider.id)) !== undefined };
  });
  const rules = service.runners.map(async (runner) => {
    return { rule: runner.setting.rule, paused: runner.paused, status: await runner.status() };
  });
  return {
    providers: await Promise.all(providers),
    rules: await Promise.all(rules),
    publication: access?.publication && publisher && { ...access.publication, ...publisher.status },
    lastPublication: access?.lastPublication,
    channels: channelsOf(access).map((each) => ({
      ...each,
      guests: publisher?.connected.filter((used) => used === each.id).length ?? 0
    }))
  };
}

/** Makes a change to the settings, and puts it into effect before answering. */
async function changing<T>(service: SyncService, change: (workspace: Workspace) => Promise<T>): Promise<T> {
  const result = await change(service.home);
  await service.refresh();
  return result;
}

export async function saveProvider(service: SyncService, entry: ProviderEntry): Promise<void> {
  const provider = checked(providerSchema, entry);
  if (provider.kind !== 'local' && provider.enabled) {
    relayUrl(provider.serverAddress ?? '');
    checkedDomain(provider.domain ?? '');
  }
  await changing(service, (workspace) => storeSettings(workspace, { providers: [provider] }));
}

async function ruleOf(workspace: Workspace, id: string): Promise<{ rule: Rule; paused: boolean }> {
  return (await readRules(workspace)).find(({ rule }) => rule.id === id) ?? fail('sync.noRule');
}

/** A rule that is paused stays so. */
export async function saveRule(service: SyncService, entry: Rule): Promise<void> {
  const rule = checked(ruleSchema, entry);
  await requireWorkable(service.settingFor(rule, new AbortController().signal));
  return changing(service, async (workspace) => {
    const paused = (await readRules(workspace)).some((each) => each.rule.id === rule.id && each.paused);
    await storeSettings(workspace, { rules: [rule] }, paused);
  });
}

/** What the rule would send, with nothing written. */
export async function tryRule(service: SyncService, rule: Rule, signal: AbortSignal): ReturnType<typeof previewRule> {
  return previewRule(service.settingFor(checked(ruleSchema, rule), signal));
}

/** Compares the rule's two sides, and shows the outcome in its status. */
export async function checkRule(
  service: SyncService,
  rule: Rule,
  signal: AbortSignal
): Promise<Finding<VerificationResult>[]> {
  const findings = await verifyRule(service.settingFor(checked(ruleSchema, rule), signal));
  service.runner(rule.id).verified(findings);
  return findings;
}

export function publishWorkspace(service: SyncService, publication: Publication | undefined): Promise<unknown> {
  if (publication) relayUrl(publication.serverAddress);
  const named = publication && { ...publication, domain: checkedDomain(publication.domain) };
  return changing(service, (workspace) => publish(workspace, named));
}

/** A local provider from elsewhere means the workspace that its domain names, if there is one, else this. */
export function readSyncFile(id: WorkspaceId, text: string, workspaces: WorkspaceInfo[]): RulesFile {
  const { providers, rules } = readExchange(text);
  for (const provider of providers.filter(({ kind }) => kind === 'local')) {
    const named =
      provider.workspace ?? workspaces.find((each) => [each.id, each.name].includes(provider.domain ?? ''))?.id;
    provider.workspace = named === id ? undefined : named;
  }
  return { providers, rules };
}

/** With `only`, that rule and its two providers. */
export async function exportSync(workspace: Workspace, only?: string): Promise<File> {
  const rules = (await readRules(workspace)).map(({ rule }) => rule).filter((rule) => !only || rule.id === only);
  const used = rules.flatMap((rule) => [rule.sourceProvider_id, rule.destinationProvider_id]);
  const providers = (await readProviders(workspace)).filter((provider) => !only || used.includes(provider.id));
  return new File([writeExchange(providers, rules)], `${workspace.head.sample ? 'SAMPLE-' : ''}sync.json`, {
    type: 'application/json'
  });
}

/** The values that this workspace's own tables lost, whoever's rule it was. */
export async function syncConflicts(workspace: Workspace): Promise<ListedConflict[]> {
  const lists = await Promise.all(
    workspace.types.tables.map(async (table) => {
      const type = describeType(workspace.types, table);
      return (await readConflicts(workspace, type.id)).map((conflict) => ({ ...conflict, type }));
    })
  );
  return lists.flat().sort((a, b) => b.at - a.at);
}

export async function providerTables(service: SyncService, provider: string): Promise<TableType[]> {
  return (await service.link(provider).call('describe', { asks: [] })).tables;
}

export function deleteProvider(service: SyncService, provider: string): Promise<void> {
  return changing(service, (workspace) => removeProvider(workspace, provider));
}

export function pauseRule(service: SyncService, rule: string, paused: boolean): Promise<void> {
  return changing(service, async (workspace) =>
    storeSettings(workspace, { rules: [(await ruleOf(workspace, rule)).rule] }, paused)
  );
}

export function deleteRule(service: SyncService, rule: string): Promise<void> {
  return changing(service, (workspace) => removeRule(workspace, rule));
}

export async function syncNow(service: SyncService, rule: string): Promise<void> {
  await service.runner(rule).syncNow();
}

export function ruleJournal(service: SyncService, rule: string, item: number): Promise<SyncJournal> {
  return readJournal(service.runner(rule), item);
}

export function openChannel(service: SyncService, name: string, grant: Grant): ReturnType<typeof addChannel> {
  return changing(service, (workspace) => addChannel(workspace, name, grant));
}

export function closeChannel(service: SyncService, channel: string): ReturnType<typeof revokeChannel> {
  return changing(service, (workspace) => revokeChannel(workspace, channel));
}

export function importSync(service: SyncService, exchange: RulesFile, paused: boolean): Promise<void> {
  return changing(service, (workspace) => storeSettings(workspace, exchange, paused));
}
