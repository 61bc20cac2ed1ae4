<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import type { Cell } from '$lib/cells';
  import { pageZone } from '../page-zone.svelte';
  import { language } from '../preferences.svelte';
  import { entryText } from '../runs/incident';
  import type { CellProps, CellView } from './cell-view';
  import CellPart from './CellPart.svelte';
  import RowsOutput from './RowsOutput.svelte';
  import { CELL_VIEWS } from './views';

  let { cell, editor }: CellProps = $props();
  const kind = $derived(cell.kind);
  const { output } = $derived(CELL_VIEWS[kind] as CellView<Cell['kind']>);
  const preview = $derived(editor.look?.preview);
</script>

{#if output}
  <CellPart load={output} {cell} {editor} />
{:else if preview?.rows}
  <RowsOutput {editor} />
{:else if preview?.summary}
  <p class="row small figures">
    <CornerDownRight size={14} color="var(--muted)" />{entryText(preview.summary, language(), pageZone())}
  </p>
{/if}
