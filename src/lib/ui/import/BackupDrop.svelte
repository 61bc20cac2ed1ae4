<!-- @component Restores a dropped backup as a new workspace, once the user agrees. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import Confirm from '../common/Confirm.svelte';
  import { engine } from '../engine.svelte';
  import { links } from '../links';
  import { t } from '../preferences.svelte';
  import BackupProgress from '../storage/BackupProgress.svelte';

  let { file, onclose }: { file: File; onclose(): void } = $props();
  let restoring = $state(false);

  async function restore(): Promise<void> {
    restoring = true;
    const made = await engine.call('restoreWorkspace', file).finally(() => (restoring = false));
    if (made) await goto(links.workspace(made));
  }

  function close(): void {
    if (restoring) void engine.call('cancelBackup');
    onclose();
  }
</script>

<Confirm title={t('import.restore', { file: file.name })} action={t('import.open')} onconfirm={restore} onclose={close}>
  <p>{t('backup.restoreText')}</p>
  {#if restoring}<BackupProgress label={t('backup.restoring')} />{/if}
</Confirm>
