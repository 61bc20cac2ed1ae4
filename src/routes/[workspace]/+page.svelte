<script lang="ts">
  import { goto } from '$app/navigation';
  import { navigating } from '$app/state';
  import Empty from '$lib/ui/common/Empty.svelte';
  import Loaded from '$lib/ui/common/Loaded.svelte';
  import { engine, Query } from '$lib/ui/engine.svelte';
  import { links } from '$lib/ui/links';
  import { t } from '$lib/ui/preferences.svelte';
  import { getWorkspace } from '$lib/ui/workspace-context';

  const { id } = getWorkspace();
  // Asked afresh: the sidebar's list may still hold a notebook that was just deleted.
  const overview = new Query(() => engine.call('overview', id));

  $effect(() => {
    const first = overview.value?.notebooks[0];
    // The user may already be on the way elsewhere, or typing in the palette.
    if (first && !navigating.to) void goto(links.notebook(id, first.id), { replaceState: true, keepFocus: true });
  });
</script>

<div class="page">
  <Loaded query={overview}>
    {#snippet children({ notebooks })}
      {#if notebooks.length === 0}<Empty title={t('gallery.none')} text={t('gallery.noneText')} />{/if}
    {/snippet}
  </Loaded>
</div>
