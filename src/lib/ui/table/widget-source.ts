import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import type { RowSource } from '$lib/services/tables/row-source';
import { pageZone } from '../page-zone.svelte';

/** A form's widget has no rows until its table is chosen. */
export function widgetSource(workspace: WorkspaceId, { table }: { table?: string }): RowSource | undefined {
  return table ? { workspace, table, timeZone: pageZone() } : undefined;
}
