<script lang="ts">
  import { t } from '../preferences.svelte';
  import Grid from '../table/Grid.svelte';
  import type { CellEditor } from './cell-view';

  let { editor }: { editor: CellEditor } = $props();
  const rows = $derived(editor.look?.preview.rows);
</script>

{#if rows}<Grid
    name={t('log.rows', { count: rows.count })}
    columns={rows.columns}
    rows={rows.rows}
    maxHeight="216px"
  />{/if}
