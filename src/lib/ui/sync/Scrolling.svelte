<!-- @component A table that scrolls sideways where the screen is narrow. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="sideways" role="group" aria-label={label} tabindex="0">
  <table class="list">{@render children()}</table>
</div>

<style>
  div {
    /* A shadow at an edge beyond which there is more. */
    background:
      linear-gradient(to left, var(--page) 50%, transparent) right / 32px 100% no-repeat local,
      linear-gradient(to left, var(--line-strong), transparent) right / 12px 100% no-repeat scroll;
  }
  div :global(table) {
    min-width: 560px;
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
