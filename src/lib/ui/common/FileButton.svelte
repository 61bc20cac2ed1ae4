<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    accept?: string;
    class: string;
    onchoose(file: File): void;
    children: Snippet;
  }

  let { accept, class: look, onchoose, children }: Props = $props();
  let input: HTMLInputElement;

  function chosen(): void {
    const file = input.files?.[0];
    if (file) onchoose(file);
    // So that choosing the same file again, after editing it, counts as a change.
    input.value = '';
  }
</script>

<button type="button" class={look} onclick={() => input.click()}>{@render children()}</button>
<input bind:this={input} type="file" {accept} hidden onchange={chosen} />
