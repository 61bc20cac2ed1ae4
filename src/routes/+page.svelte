<script lang="ts">
  import { links } from '$lib/ui/links';
  import { preferences } from '$lib/ui/preferences.svelte';
  import Welcome from '$lib/ui/shell/Welcome.svelte';

  const { workspace } = preferences;
  $effect(() => workspace && location.replace(links.workspace(workspace)));
</script>

{#if !workspace}<Welcome />{/if}
