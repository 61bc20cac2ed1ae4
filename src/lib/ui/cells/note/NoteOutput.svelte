<script lang="ts">
  import { labelText } from '../session/labels';
  import { language, t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import { markdown } from './markdown';

  let { cell }: CellProps<'note'> = $props();
  const text = $derived(labelText(cell.text, language()));
</script>

{#if text.trim()}<div class="note" {@attach markdown(text)}></div>{:else}<p class="note muted">
    {t('editor.emptyNote')}
  </p>{/if}

<style>
  .note {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    max-width: 720px;
    padding: 6px 8px;
    overflow-x: auto;
    line-height: 1.6;
  }
</style>
