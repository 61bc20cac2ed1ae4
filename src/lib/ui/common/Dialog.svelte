<!-- @component A modal whose Escape and corner button ask before they discard what was entered. Cancel does not. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import ConfirmDiscard from './ConfirmDiscard.svelte';
  import Modal from './Modal.svelte';

  let props: Omit<ComponentProps<typeof Modal>, 'ondiscard'> = $props();
  let leaving = $state(false);
</script>

<Modal {...props} ondiscard={() => (leaving = true)} />
{#if leaving}<ConfirmDiscard onconfirm={props.onclose} onclose={() => (leaving = false)} />{/if}
