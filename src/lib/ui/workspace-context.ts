import { createContext } from 'svelte';
import type { Label } from '$lib/messages/message';
import { OWN_ZONE } from '$lib/core/time/own-zone';
import type { Overview } from '$lib/services/notebooks/notebooks';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import type { Query } from './engine.svelte';

/** The workspace that the page is in. A component never outlives it. */
export class OpenWorkspace {
  constructor(
    readonly id: WorkspaceId,
    readonly overview: Query<Overview>
  ) {}

  get sample(): boolean {
    return this.overview.value?.sample ?? this.id === 'sample';
  }

  get timeZone(): string {
    return this.overview.value?.timeZone ?? OWN_ZONE;
  }

  tableName(id: string): Label {
    return this.overview.value?.tables.find((table) => table.id === id)?.name ?? id;
  }
}

export const [getWorkspace, setWorkspace] = createContext<OpenWorkspace>();
