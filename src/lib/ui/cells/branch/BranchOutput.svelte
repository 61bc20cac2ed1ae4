<script lang="ts">
  import { t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';

  let { editor }: CellProps<'branch'> = $props();
  const summary = $derived(editor.look?.preview.summary);
  const taken = $derived(summary?.values?.next);
  const next = $derived(editor.cells.find(({ id }) => id === taken)?.name ?? t('cell.end'));
</script>

{#if summary}<p class="small muted">{taken ? t('branch.taken', { next }) : t('branch.noneTaken')}</p>{/if}
