<!-- @component A message in which what stands between backticks is code. -->
<script lang="ts">
  import type { Wording } from '$lib/messages/message';
  import { words } from '../preferences.svelte';

  let { of }: { of: Wording } = $props();
  const parts = $derived(words(of).split(/`([^`]+)`/));
</script>

{#each parts as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}
