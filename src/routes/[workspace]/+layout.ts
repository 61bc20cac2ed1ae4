import { error } from '@sveltejs/kit';
import { WORKSPACES } from '$lib/worker/protocol';
import type { LayoutLoad } from './$types';

export const load: LayoutLoad = ({ params }) => ({
  workspace: WORKSPACES.find((id) => id === params.workspace) ?? error(404)
});
