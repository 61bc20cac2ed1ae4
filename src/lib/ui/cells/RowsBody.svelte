<script lang="ts">
  import { t, words } from '../preferences.svelte';
  import Grid from '../table/Grid.svelte';
  import type { CellProps } from './cell-view';

  let { cell, preview }: Pick<CellProps, 'cell' | 'preview'> = $props();
</script>

{#if preview?.rows}
  {const { columns, rows, count } = $derived(preview.rows)}
  <Grid name="{words(cell.name ?? cell.id)}: {t('log.rows', { count })}" {columns} {rows} maxHeight="216px" />
  {#if count > rows.length}<p class="muted small">{t('table.shown', { shown: rows.length, count })}</p>{/if}
{/if}
