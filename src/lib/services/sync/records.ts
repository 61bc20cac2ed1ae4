import { SECRET_PREFIX } from '$lib/store/repositories/secrets';
import type { Workspace } from '$lib/store/workspace';
import type { Rule } from './rules/rule';

export const SYNC_KEYS = {
  providers: 'provider/',
  provider: (id: string) => `provider/${id}`,
  rules: 'rule/',
  rule: (id: string) => `rule/${id}`,
  status: (id: string) => `rule-status/${id}`
};

export const ACCESS_SHELF = 'sync-access';

export interface StoredRule {
  rule: Rule;
  /** The replica in which it was started, or null if it is paused. So a restored copy runs nothing until it is asked. */
  startedIn: string | null;
}

/** Whether a workspace has anything for sync to do. This needs none of the rest of sync's code. */
export async function usesSync({ storage }: Workspace): Promise<boolean> {
  const prefixes = [SYNC_KEYS.providers, `${SECRET_PREFIX}${ACCESS_SHELF}/`];
  return (await Promise.all(prefixes.map((prefix) => storage.keys(prefix, { limit: 1 })))).flat().length > 0;
}
