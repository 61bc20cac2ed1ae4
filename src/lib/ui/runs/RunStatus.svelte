<script lang="ts">
  import { outcomeName, outcomeOf, type RunRecord } from '$lib/runtime/run/record';
  import { t, words } from '../preferences.svelte';
  import StatusIcon from './StatusIcon.svelte';

  let { record }: { record: RunRecord } = $props();
  const outcome = $derived(outcomeOf(record));
</script>

<span class="status">
  <StatusIcon status={outcome} />{words(outcomeName(outcome))}
  {#if record.undoneAt !== undefined}<span class="badge">{t('runs.undone')}</span>
  {:else if record.warningCount > 0}<span class="badge warn">
      {t('page.warnings', { count: record.warningCount })}
    </span>{/if}
</span>

<style>
  .status {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    white-space: nowrap;
    vertical-align: top;
  }
</style>
