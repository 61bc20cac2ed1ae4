import { fail } from '$lib/core/error';
import {
  addChannel,
  channelsOf,
  checkedDomain,
  publish,
  readAccess,
  revokeChannel
} from '$lib/services/sync/domain/access';
import type { Channel, Publication } from '$lib/services/sync/domain/access';
import type { Setting } from '$lib/services/sync/rules/compiled-rule';
import { checked, readExchange, writeExchange, type RulesFile } from '$lib/services/sync/rules/exchange';
import { readConflicts } from '$lib/services/sync/merge/inbox';
import { previewRule, requireWorkable, type Finding } from '$lib/services/sync/rules/inspection';
import { readJournal, type SyncJournal, type ListedConflict } from '$lib/services/sync/merge/journal';
import { relayUrl } from '$lib/services/sync/protocol/line';
import type { LinkStatus } from '$lib/services/sync/protocol/link';
import type { TableType } from '$lib/services/sync/protocol/protocol';
import { providerSchema, type Provider, type ProviderEntry } from '$lib/services/sync/provider';
import { ruleSchema, type Rule } from '$lib/services/sync/rules/rule';
import type { RuleStatus } from '$lib/services/sync/rule-runner';
import {
  readProviders,
  readRules,
  readToken,
  removeProvider,
  removeRule,
  storeSettings
} from '$lib/services/sync/settings';
import { describeType } from '$lib/services/sync/domain/table-types';
import { verifyRule, type VerificationResult } from '$lib/services/sync/rules/verification';
import type { Grant } from '$lib/services/sync/domain/workspace-domain';
import type { Workspace } from '$lib/store/workspace';
import type { WorkspaceId } from './protocol';
import { syncServiceOf } from './sync-stations';
import { listWorkspaces, workspaceOf } from './workspaces';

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

const inspections = new Map<string, AbortController>();

async function overview(id: WorkspaceId): Promise<SyncOverview> {
  const station = await syncServiceOf(id);
  const { home, publisher } = station;
  const access = await readAccess(home);
  const providers = station.providers.map(async ({ provider, link }) => {
    return { ...provider, ...link.status, hasToken: (await readToken(home, provider.id)) !== undefined };
  });
  const rules = station.runners.map(async (runner) => {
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
async function changing<T>(id: WorkspaceId, change: (workspace: Workspace) => Promise<T>): Promise<T> {
  const station = await syncServiceOf(id);
  const result = await change(station.home);
  await station.refresh();
  return result;
}

async function saveProvider(id: WorkspaceId, entry: ProviderEntry): Promise<void> {
  const provider = checked(providerSchema, entry);
  if (provider.kind !== 'local' && provider.enabled) {
    relayUrl(provider.serverAddress ?? '');
    checkedDomain(provider.domain ?? '');
  }
  await changing(id, (workspace) => storeSettings(workspace, { providers: [provider] }));
}

async function ruleOf(workspace: Workspace, id: string): Promise<{ rule: Rule; paused: boolean }> {
  return (await readRules(workspace)).find(({ rule }) => rule.id === id) ?? fail('sync.noRule');
}

/** A rule that is paused stays so. */
async function saveRule(id: WorkspaceId, entry: Rule): Promise<void> {
  const rule = checked(ruleSchema, entry);
  await requireWorkable((await syncServiceOf(id)).settingFor(rule, new AbortController().signal));
  return changing(id, async (workspace) => {
    const paused = (await readRules(workspace)).some((each) => each.rule.id === rule.id && each.paused);
    await storeSettings(workspace, { rules: [rule] }, paused);
  });
}

/** `ticket` is the caller's name for it, by which it can be cancelled. */
async function inspect<T>(
  id: WorkspaceId,
  rule: Rule,
  ticket: string,
  look: (setting: Setting) => Promise<T>
): Promise<T> {
  const end = new AbortController();
  inspections.set(ticket, end);
  try {
    return await look((await syncServiceOf(id)).settingFor(checked(ruleSchema, rule), end.signal));
  } finally {
    inspections.delete(ticket);
  }
}

async function verify(id: WorkspaceId, rule: Rule, ticket: string): Promise<Finding<VerificationResult>[]> {
  const findings = await inspect(id, rule, ticket, verifyRule);
  (await syncServiceOf(id)).runner(rule.id).verified(findings);
  return findings;
}

function setPublication(id: WorkspaceId, publication: Publication | undefined): Promise<unknown> {
  if (publication) relayUrl(publication.serverAddress);
  const named = publication && { ...publication, domain: checkedDomain(publication.domain) };
  return changing(id, (workspace) => publish(workspace, named));
}

/** A local provider from elsewhere means the workspace that its domain names, if there is one, else this. */
async function readFile(id: WorkspaceId, text: string): Promise<RulesFile> {
  const { providers, rules } = readExchange(text);
  const workspaces = await listWorkspaces();
  for (const provider of providers.filter(({ kind }) => kind === 'local')) {
    const named =
      provider.workspace ?? workspaces.find((each) => [each.id, each.name].includes(provider.domain ?? ''))?.id;
    provider.workspace = named === id ? undefined : named;
  }
  return { providers, rules };
}

/** With `only`, that rule and its two providers. */
async function exportSettings(id: WorkspaceId, only?: string): Promise<File> {
  const workspace = await workspaceOf(id);
  const rules = (await readRules(workspace)).map(({ rule }) => rule).filter((rule) => !only || rule.id === only);
  const used = rules.flatMap((rule) => [rule.sourceProvider_id, rule.destinationProvider_id]);
  const providers = (await readProviders(workspace)).filter((provider) => !only || used.includes(provider.id));
  return new File([writeExchange(providers, rules)], `${workspace.head.sample ? 'SAMPLE-' : ''}sync.json`, {
    type: 'application/json'
  });
}

/** The values that this workspace's own tables lost, whoever's rule it was. */
async function conflicts(id: WorkspaceId): Promise<ListedConflict[]> {
  const workspace = await workspaceOf(id);
  const lists = await Promise.all(
    workspace.types.tables.map(async (table) => {
      const type = describeType(workspace.types, table);
      return (await readConflicts(workspace, type.id)).map((conflict) => ({ ...conflict, type }));
    })
  );
  return lists.flat().sort((a, b) => b.at - a.at);
}

/** What the leading tab does for the sync pages of all tabs. */
export const syncCommands = {
  overview,
  saveProvider,
  saveRule,
  publish: setPublication,
  verify,
  readFile,
  exportSettings,
  conflicts,
  tables: async (id: WorkspaceId, provider: string): Promise<TableType[]> =>
    (await (await syncServiceOf(id)).link(provider).call('describe', { asks: [] })).tables,
  deleteProvider: (id: WorkspaceId, provider: string) =>
    changing(id, (workspace) => removeProvider(workspace, provider)),
  pauseRule: (id: WorkspaceId, rule: string, paused: boolean) =>
    changing(id, async (workspace) =>
      storeSettings(workspace, { rules: [(await ruleOf(workspace, rule)).rule] }, paused)
    ),
  deleteRule: (id: WorkspaceId, rule: string) => changing(id, (workspace) => removeRule(workspace, rule)),
  syncNow: async (id: WorkspaceId, rule: string) => (await syncServiceOf(id)).runner(rule).syncNow(),
  preview: (id: WorkspaceId, rule: Rule, ticket: string) => inspect(id, rule, ticket, previewRule),
  cancel: async (ticket: string) => inspections.get(ticket)?.abort(),
  journal: async (id: WorkspaceId, rule: string, item: number): Promise<SyncJournal> =>
    readJournal((await syncServiceOf(id)).runner(rule), item),
  addChannel: (id: WorkspaceId, name: string, grant: Grant) =>
    changing(id, (workspace) => addChannel(workspace, name, grant)),
  revokeChannel: (id: WorkspaceId, channel: string) => changing(id, (workspace) => revokeChannel(workspace, channel)),
  importSettings: (id: WorkspaceId, exchange: RulesFile, paused: boolean) =>
    changing(id, (workspace) => storeSettings(workspace, exchange, paused))
};
