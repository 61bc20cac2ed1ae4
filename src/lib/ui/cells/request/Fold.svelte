<!-- @component Options that stay folded, with what is set in them beside the title. A mistake at one of `keys` opens them. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { getCellEditor } from '../cell-view';

  let { title, keys, note, children }: { title: string; keys: string[]; note?: string; children: Snippet } = $props();
  const editor = getCellEditor();
  let open = $state(false);

  $effect(() => {
    if (keys.some((key) => editor.problem([key]))) open = true;
  });
</script>

<details class="more" bind:open>
  <summary>
    {title}{#if note && !open}<span class="badge">{note}</span>{/if}
  </summary>
  {#if open}<div class="stack">{@render children()}</div>{/if}
</details>

<style>
  details[open] {
    flex-basis: 100%;
    min-width: 0;
  }
  .badge {
    margin-left: 6px;
  }
</style>
