<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { message } from '$lib/messages/message';
  import type { SavedExport } from '$lib/core/views/export';
  import Confirm from '../common/Confirm.svelte';
  import Empty from '../common/Empty.svelte';
  import Loaded from '../common/Loaded.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { newExport } from './export-formats';
  import ExportDialog from './ExportDialog.svelte';
  import { canChooseFolders } from '../common/folder-access';
  import SavedExportCard from './SavedExportCard.svelte';

  const workspace = getWorkspace();
  const exports = new Query(() => engine.call('listExports', workspace.id), { live: true });
  let editing = $state.raw<SavedExport>();
  let removing = $state.raw<SavedExport>();
</script>

<svelte:head><title>{t('nav.exports')} · Loadbook</title></svelte:head>

<div class="page">
  <header class="row">
    <h1>{t('nav.exports')}</h1>
    <button class="button primary" onclick={() => (editing = newExport('CurrencyRate', {}, workspace.timeZone))}>
      <Plus size={15} />{t('export.new')}
    </button>
  </header>
  <Loaded query={exports}>
    {#snippet children(all)}
      {#each all as listed (listed.saved.id)}
        <SavedExportCard
          {listed}
          onedit={() => (editing = listed.saved)}
          ondelete={() => (removing = listed.saved)}
          onchange={() => exports.refresh()}
        />
      {:else}
        <Empty title={t('export.none')} text={t('export.noneText')} />
      {/each}
      {#if all.length > 0}
        <p class="muted small">
          {t(canChooseFolders() ? 'export.folderHint' : 'export.noFolders')}
          <Sentence of={message('export.commandHint')} />
        </p>
      {/if}
    {/snippet}
  </Loaded>
</div>
{#if editing}<ExportDialog saved={editing} onclose={() => (editing = undefined)} />{/if}
{#if removing}
  <Confirm
    title={t('export.delete', { name: removing.name })}
    action={t('app.delete')}
    danger
    onconfirm={() => engine.call('removeExport', workspace.id, removing!.id)}
    onclose={() => (removing = undefined)}
  >
    <p>{t('export.deleteText')}</p>
  </Confirm>
{/if}

<style>
  h1 {
    margin-right: auto;
  }
</style>
