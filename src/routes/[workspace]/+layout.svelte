<script lang="ts">
  import Shell from '$lib/ui/shell/Shell.svelte';
  import type { LayoutProps } from './$types';

  let { data, children }: LayoutProps = $props();
</script>

{#key data.workspace}
  <Shell workspace={data.workspace}>{@render children()}</Shell>
{/key}
