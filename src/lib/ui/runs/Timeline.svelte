<script lang="ts">
  import type { Notebook } from '$lib/notebook/notebook';
  import type { RunRecord } from '$lib/runtime/run/record';
  import { describeCounts } from '$lib/core/types/table';
  import Sentence from '../common/Sentence.svelte';
  import { duration } from '../display';
  import { t, words } from '../preferences.svelte';
  import { cellName } from './incident';
  import { timelineOf } from './timeline';
  import { hasFlow } from '$lib/cells/flow';

  let { record, notebook }: { record: RunRecord; notebook: Notebook } = $props();
  const notes = $derived(notebook.cells.flatMap((cell) => (hasFlow(cell, 'none') ? cell.id : [])));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="sideways" role="region" aria-label={t('runs.timeline')} tabindex="0">
  <table class="list">
    <thead>
      <tr>
        <th>{t('runs.cell')}</th>
        <th class="number" colspan="2">{t('runs.took')}</th>
        <th class="number">{t('runs.times')}</th>
        <th class="number">{t('runs.rowsIn')}</th>
        <th class="number">{t('runs.rowsOut')}</th>
      </tr>
    </thead>
    <tbody>
      {#each timelineOf(record).filter(({ cell }) => !notes.includes(cell)) as row (row.cell)}
        <tr>
          <td class="cell">
            {words(cellName(notebook, row.cell))}
            {#if row.retries}<span class="badge warn">{t('runs.retries', { count: row.retries })}</span>{/if}
            {#if row.failures}<span class="badge bad">{t('runs.failures', { count: row.failures })}</span>{/if}
            {#if row.saved}<p class="muted small">{words(describeCounts(row.saved))}</p>{/if}
            {#if row.error}<p class="problem small"><Sentence of={row.error} /></p>{/if}
          </td>
          <td class="track" style:--tone="var(--{row.failures ? 'bad' : 'accent'})">
            <div style:margin-left="{row.start * 100}%" style:width="{row.span * 100}%">
              <div style:width="{row.span && (row.busy / row.span) * 100}%"></div>
            </div>
          </td>
          <td class="number">{words(duration(row.ms))}</td>
          <td class="number">{words(row.times)}</td>
          <td class="number">{row.rowsIn ? words(row.rowsIn) : ''}</td>
          <td class="number">{row.rowsOut ? words(row.rowsOut) : ''}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  td {
    vertical-align: top;
  }
  .cell {
    min-width: 180px;
  }
  .number {
    width: 1%;
    white-space: nowrap;
  }
  .track {
    width: 26%;
    min-width: 70px;
  }
  .track div {
    min-width: 3px;
    height: 8px;
    border-radius: 3px;
    background: var(--tone);
  }
  .track > div {
    margin-top: 6px;
    background: color-mix(in srgb, var(--tone) 18%, transparent);
  }
</style>
