<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import { pageZone } from '../page-zone.svelte';
  import { language, words } from '../preferences.svelte';
  import { entryText } from '../runs/incident';
  import type { CellProps } from './cell-view';
  import CellPart from './CellPart.svelte';
  import RowsOutput from './RowsOutput.svelte';
  import { viewOf } from './views';

  let { cell, editor }: CellProps = $props();
  const kind = $derived(cell.kind);
  const { output } = $derived(viewOf({ kind }));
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
{#if preview?.notes}
  <div class="muted small" role="note">
    {#each preview.notes as note, index (index)}<div>{words(note)}</div>{/each}
  </div>
{/if}
