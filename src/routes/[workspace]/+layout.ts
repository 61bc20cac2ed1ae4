import { error } from '@sveltejs/kit';
import { engine } from '$lib/ui/engine.svelte';
import { preferences, prefer } from '$lib/ui/preferences.svelte';
import { WORKSPACES } from '$lib/services/workspaces/workspace-info';
import type { LayoutLoad } from './$types';

export const load: LayoutLoad = async ({ params: { workspace } }) => {
  // The first two are always there, so their page is drawn without waiting for the engine.
  if (WORKSPACES.some((id) => id === workspace)) return { workspace, sample: workspace === 'sample' };
  const found = (await engine.call('listWorkspaces')).find(({ id }) => id === workspace);
  if (found) return { workspace, sample: found.sample };
  // Or the start page would lead straight back here.
  if (preferences.workspace === workspace) prefer({ workspace: undefined });
  return error(404);
};
