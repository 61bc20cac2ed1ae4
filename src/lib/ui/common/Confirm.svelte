<!-- @component Asks before an action, and stays open with the reason if that fails. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Attempt } from './attempt.svelte';
  import Dialog from './Dialog.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    title: string;
    /** The words on the button. */
    action: string;
    danger?: boolean;
    onconfirm(): unknown;
    onclose(): void;
    children?: Snippet;
  }

  let { title, action, danger = false, onconfirm, onclose, children }: Props = $props();
  const attempt = new Attempt();

  async function confirm(): Promise<void> {
    if (await attempt.run(onconfirm)) onclose();
  }
</script>

<Dialog {title} {onclose} onsubmit={confirm} submitButton={{ label: action, disabled: attempt.busy, danger }}>
  {@render children?.()}
  {#if attempt.error}<Notice of={attempt.error} />{/if}
</Dialog>
