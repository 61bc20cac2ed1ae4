import { goto } from '$app/navigation';
import type { Label } from '$lib/messages/message';
import type { WorkspaceId } from '$lib/worker/protocol';
import { engine } from '../../engine.svelte';
import { links } from '../../links';
import { t } from '../../preferences.svelte';

/** Opens a new notebook that loads this file into the table. It previews the save, and writes nothing until it is run. */
export async function startImport(
  workspace: WorkspaceId,
  table: { id: string; label: Label },
  file: File
): Promise<void> {
  const source = await engine.call('draftImport', workspace, table.id, t('import.name', { table: table.label }), file);
  const notebook = await engine.call('createNotebook', workspace, source);
  await engine.call('provide', { workspace, notebook, cell: 'file' }, file);
  await goto(links.notebook(workspace, notebook));
}
