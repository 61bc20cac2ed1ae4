<script lang="ts">
  import { onMount } from 'svelte';
  import { goto } from '$app/navigation';
  import { links } from '$lib/ui/links';
  import { preferences } from '$lib/ui/preferences.svelte';
  import Welcome from '$lib/ui/shell/Welcome.svelte';

  const { workspace } = preferences;
  onMount(() => {
    if (workspace) void goto(links.workspace(workspace), { replaceState: true });
  });
</script>

{#if !workspace}<Welcome />{/if}
