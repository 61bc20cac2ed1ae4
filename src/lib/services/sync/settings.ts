import { fail } from '$lib/core/error';
import { BY_HAND } from '$lib/store/format';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import type { Provider, ProviderEntry } from './provider';
import { PROVIDERS, RULES, STATUSES, TOKENS } from './records';
import type { Rule } from './rules/rule';

export function readProviders(workspace: Workspace): Promise<Provider[]> {
  return PROVIDERS.list(workspace);
}

export const readToken = (workspace: Workspace, provider: string): Promise<string | undefined> =>
  TOKENS.read(workspace, provider);

export async function readRules(workspace: Workspace): Promise<{ rule: Rule; paused: boolean }[]> {
  const stored = await RULES.list(workspace);
  return stored.map(({ rule, startedIn }) => ({ rule, paused: startedIn !== workspace.head.replica }));
}

/**
 * Adds these, or puts them in place of those with their ids, all or none. A provider that is given no token keeps its
 * own, unless its address changes: a token goes only to the server that it was entered for.
 */
export function storeSettings(
  workspace: Workspace,
  { providers = [], rules = [] }: { providers?: readonly ProviderEntry[]; rules?: readonly Rule[] },
  paused = false
): Promise<void> {
  return new Writer(workspace, BY_HAND).once(async (group) => {
    const stored = await readProviders(workspace);
    if (workspace.head.sample && providers.some(({ kind }) => kind !== 'local')) fail('sync.sampleOnly');
    for (const { name, sourceProvider_id, destinationProvider_id } of rules) {
      for (const id of [sourceProvider_id, destinationProvider_id])
        if (![...stored, ...providers].some((each) => each.id === id)) fail('sync.noProvider', { rule: name, id });
    }
    for (const { token, ...provider } of providers) {
      const moved = stored.find(({ id }) => id === provider.id)?.serverAddress !== provider.serverAddress;
      PROVIDERS.put(group, provider.id, provider);
      if (token || moved) TOKENS.put(group, provider.id, token || null);
    }
    for (const rule of rules) RULES.put(group, rule.id, { rule, startedIn: paused ? null : workspace.head.replica });
  });
}

export function removeProvider(workspace: Workspace, id: string): Promise<void> {
  return new Writer(workspace, BY_HAND).once(async (group) => {
    const user = (await readRules(workspace)).find(({ rule }) =>
      [rule.sourceProvider_id, rule.destinationProvider_id].includes(id)
    );
    if (user) fail('sync.providerInUse', { rule: user.rule.name });
    PROVIDERS.put(group, id, null);
    TOKENS.put(group, id, null);
  });
}

/** The rows that it has synced stay. */
export function removeRule(workspace: Workspace, id: string): Promise<void> {
  return new Writer(workspace, BY_HAND).once((group) => {
    RULES.put(group, id, null);
    STATUSES.put(group, id, null);
  });
}
