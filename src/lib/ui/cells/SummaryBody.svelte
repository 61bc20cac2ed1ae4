<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import { words } from '../preferences.svelte';
  import type { CellProps } from './cell-view';

  let { preview }: Pick<CellProps, 'preview'> = $props();
</script>

{#if preview?.summary}<p class="row small figures">
    <CornerDownRight size={14} color="var(--muted)" />{words(preview.summary)}
  </p>{/if}
