import type { WorkspaceId, WorkspaceInfo } from '$lib/services/workspaces/workspace-info';
import type { ProviderEntry } from '$lib/services/sync/provider';
import { t, words } from '../preferences.svelte';

/** A provider for a workspace of this browser, as seen from `home`. */
export function localProvider({ id, name }: WorkspaceInfo, home: WorkspaceId): Omit<ProviderEntry, 'id'> {
  return {
    name: id === home ? t('sync.thisWorkspace') : words(name),
    kind: 'local',
    domain: typeof name === 'string' ? name : id,
    workspace: id === home ? undefined : id,
    enabled: true
  };
}
