<!-- @component An export's progress with Cancel, or why it failed. -->
<script lang="ts">
  import Notice from '../common/Notice.svelte';
  import { t } from '../preferences.svelte';
  import type { ExportRun } from './export-run.svelte';

  let { run }: { run: ExportRun } = $props();
</script>

{#if run.progress}
  {const { done, total } = $derived(run.progress)}
  <div class="row small">
    <progress aria-label={t('table.exporting')} max={total || 1} value={done}></progress>
    <span class="muted figures">{t('export.progress', { done, total })}</span>
    <button type="button" class="button quiet" onclick={() => run.cancel()}>{t('app.cancel')}</button>
  </div>
{:else if run.error}
  <div class="failure"><Notice of={run.error} /></div>
{/if}

<style>
  progress {
    width: 110px;
  }
  .failure {
    flex-basis: 100%;
  }
</style>
