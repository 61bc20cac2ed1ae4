<script lang="ts">
  import Loaded from '$lib/ui/common/Loaded.svelte';
  import { links } from '$lib/ui/links';
  import { getWorkspace } from '$lib/ui/shell/workspace-context';

  const { id, overview } = getWorkspace();
  $effect(() => overview.value && location.replace(links.notebook(id, overview.value.notebooks[0].id)));
</script>

<div class="page"><Loaded query={overview} /></div>
