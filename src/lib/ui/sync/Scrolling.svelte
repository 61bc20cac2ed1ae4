<!-- @component A table that scrolls sideways where the screen is narrow. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label={label} tabindex="0">
  <table class="list">{@render children()}</table>
</div>

<style>
  div {
    overflow-x: auto;
  }
  div :global(:is(th, td).number) {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  div :global(td.actions) {
    width: 1%;
    padding-block: 0;
    white-space: nowrap;
  }
  div :global(td.text) {
    min-width: 110px;
    overflow-wrap: anywhere;
  }
</style>
