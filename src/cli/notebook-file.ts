import { fail } from '$lib/core/error';
import { message } from '$lib/messages/message';
import type { Notebook } from '$lib/notebook/notebook';
import { differences, storeNotebook } from '$lib/store/repositories/notebooks';
import type { Workspace } from '$lib/store/workspace';
import { tell } from './terminal';

/**
 * Stores a notebook that was named on the command line, and tells which types and library items it replaced.
 * For a dry run it replaces nothing, and is refused if it would have to.
 */
export async function storeGivenNotebook(
  workspace: Workspace,
  notebook: Notebook,
  source: string,
  dry = false
): Promise<void> {
  const ids = (await differences(workspace, notebook)).join(', ');
  if (dry && ids) fail('cli.dryDiffers', { ids });
  await storeNotebook(workspace, notebook, source, dry ? 'supply' : 'update');
  if (ids) tell(message('cli.replaced', { ids }));
}
