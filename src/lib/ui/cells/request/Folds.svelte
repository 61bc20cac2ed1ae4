<!-- @component Folded options side by side. An open one takes the whole line. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<div class="row">{@render children()}</div>

<style>
  .row {
    gap: 10px 20px;
  }
</style>
