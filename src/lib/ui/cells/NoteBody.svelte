<script lang="ts">
  import { words } from '../preferences.svelte';
  import type { CellProps } from './cell-view';
  import { markdown } from './markdown';

  let { cell }: CellProps<'note'> = $props();
</script>

<div class="note" {@attach markdown(words(cell.text))}></div>

<style>
  .note {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    max-width: 720px;
    padding: 12px 2px 2px;
    overflow-x: auto;
    line-height: 1.6;
  }
</style>
