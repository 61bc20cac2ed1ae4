<!-- @component A cell's rows, a bounded part at a time. -->
<script lang="ts">
  import { PREVIEW_ROWS } from '$lib/services/editor/preview-size';
  import Pager from '../common/Pager.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import Grid from '../table/Grid.svelte';
  import type { CellEditor } from './cell-view';

  let { editor }: { editor: CellEditor } = $props();
  let start = $state(0);
  const first = $derived(editor.look?.preview.rows);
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
  <Pager bind:from={start} size={PREVIEW_ROWS} {count} />
{/if}
