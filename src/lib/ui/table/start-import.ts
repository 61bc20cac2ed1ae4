import { goto } from '$app/navigation';
import type { Label } from '$lib/messages/message';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { engine } from '../engine.svelte';
import { links } from '../links';
import { t } from '../preferences.svelte';

/** Opens a new notebook that loads this file into the table. It previews the save, and writes nothing until it is run. */
export async function startImport(
  workspace: WorkspaceId,
  table: { id: string; label: Label },
  file: File
): Promise<void> {
  const names = {
    notebook: t('import.name', { table: table.label }),
    file: t('kind.file'),
    extract: t('kind.extract'),
    save: t('kind.save')
  };
  const source = await engine.call('draftImport', workspace, table.id, names, file);
  const notebook = await engine.call('createNotebook', workspace, source);
  await engine.call('provide', { workspace, notebook, cell: 'file' }, file);
  await goto(links.notebook(workspace, notebook));
}
