<script lang="ts">
  import { untrack } from 'svelte';
  import { goto } from '$app/navigation';
  import Loaded from '$lib/ui/common/Loaded.svelte';
  import { links } from '$lib/ui/links';
  import { getWorkspace } from '$lib/ui/shell/workspace-context';

  const { id, overview } = getWorkspace();
  const first = $derived(overview.value?.notebooks[0].id);
  $effect(() => {
    if (first) untrack(() => goto(links.notebook(id, first), { replaceState: true }));
  });
</script>

<div class="page"><Loaded query={overview} /></div>
