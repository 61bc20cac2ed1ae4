<!-- @component A cell's rows, a bounded part at a time. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import { PREVIEW_ROWS } from '$lib/worker/preview-size';
  import IconButton from '../common/IconButton.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import Grid from '../table/Grid.svelte';
  import type { CellEditor } from './cell-view';

  let { editor }: { editor: CellEditor } = $props();
  let wanted = $state(0);
  const first = $derived(editor.look?.preview.rows);
  const last = $derived(Math.max(0, Math.ceil((first?.count ?? 0) / PREVIEW_ROWS) - 1) * PREVIEW_ROWS);
  const start = $derived(Math.min(wanted, last));
  const further = new Query(async () => {
    const from = start;
    return from > 0 ? { from, part: await engine.call('cellRows', editor.ref, from) } : undefined;
  });
  const { from, part } = $derived(start > 0 && further.value?.part ? further.value : { from: 0, part: first });
</script>

{#if part}
  {const { columns, rows, count } = $derived(part)}
  {#key from}<Grid
      name={t('editor.output', { name: editor.cells.find(({ id }) => id === editor.ref.cell)?.name ?? '' })}
      {columns}
      {rows}
      offset={from}
      maxHeight="216px"
    />{/key}
  {#if count > PREVIEW_ROWS}
    <div class="row">
      <span class="muted small figures">{t('table.range', { from: from + 1, to: from + rows.length, count })}</span>
      <IconButton
        icon={ChevronLeft}
        label={t('table.previous')}
        disabled={start === 0}
        onclick={() => (wanted = start - PREVIEW_ROWS)}
      />
      <IconButton
        icon={ChevronRight}
        label={t('table.next')}
        disabled={start === last}
        onclick={() => (wanted = start + PREVIEW_ROWS)}
      />
      <IconButton
        icon={ChevronsRight}
        label={t('table.last')}
        disabled={start === last}
        onclick={() => (wanted = last)}
      />
    </div>
  {/if}
{/if}

<style>
  .row {
    justify-content: end;
    gap: 2px;
    margin-top: -6px;
  }
</style>
