<!-- @component Steps through a long list. It shows nothing while one page holds it all. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import IconButton from './IconButton.svelte';
  import { t } from '../preferences.svelte';

  let { from = $bindable(), size, count }: { from: number; size: number; count: number } = $props();

  $effect(() => {
    if (from > 0 && from >= count) from = 0;
  });
</script>

{#if count > size}
  <div class="row muted small figures">
    <IconButton icon={ChevronLeft} label={t('table.previous')} disabled={from === 0} onclick={() => (from -= size)} />
    {t('table.range', { from: from + 1, to: Math.min(from + size, count), count })}
    <IconButton
      icon={ChevronRight}
      label={t('table.next')}
      disabled={from + size >= count}
      onclick={() => (from += size)}
    />
    <IconButton
      icon={ChevronsRight}
      label={t('table.last')}
      disabled={from + size >= count}
      onclick={() => (from = Math.floor((count - 1) / size) * size)}
    />
  </div>
{/if}

<style>
  .row {
    gap: 2px;
    margin-left: auto;
  }
</style>
