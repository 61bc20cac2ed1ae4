<!-- @component What a replay did, with a line for each row. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import { inZone } from '$lib/core/time/zone-text';
  import type { ReplayReport } from '$lib/services/runs/replay';
  import Notice from '../common/Notice.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { t } from '../preferences.svelte';

  let { report }: { report: ReplayReport } = $props();
  const { saved, skipped, waiting, rows, error, stoppedAt, timeZone } = $derived(report);
  const unlisted = $derived(saved + skipped + waiting - rows.length);
</script>

{#if rows.length > 0}
  <Notice
    tone={skipped + waiting > 0 || stoppedAt ? 'warn' : 'good'}
    of={saved > 0 ? message('replay.done', { count: saved }) : message('replay.noneSaved')}
  >
    {#if waiting > 0}<p>{t('replay.again', { count: waiting })}</p>{/if}
    {#if stoppedAt && saved > 0}<p>{t('replay.stopped', { id: stoppedAt })}</p>{/if}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <ul class="small" tabindex="0" aria-label={t('replay.rows')}>
      {#each rows as row, at (at)}<li><Sentence of={inZone(row, timeZone)} /></li>{/each}
      {#if unlisted > 0}<li>{t('undo.more', { count: unlisted })}</li>{/if}
    </ul>
  </Notice>
{/if}
{#if error}<Notice of={message('replay.failed', { cause: error })} />{/if}

<style>
  ul {
    max-height: 120px;
    margin-top: 4px;
    padding: 0;
    overflow: auto;
    list-style: none;
  }
</style>
