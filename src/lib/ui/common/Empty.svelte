<!-- @component What an empty list shows: what is missing, and what to do. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, text, children }: { title: string; text: string; children?: Snippet } = $props();
</script>

<div class="nothing">
  <strong>{title}</strong>
  <p class="muted">{text}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .nothing {
    display: grid;
    justify-items: center;
    gap: 4px;
    padding: 44px 20px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    text-align: center;
  }
  p {
    max-width: 520px;
  }
  .row {
    justify-content: center;
    margin-top: 12px;
  }
</style>
