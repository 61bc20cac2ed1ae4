<!-- @component A labelled control, with its hint or what is wrong with it. Spread `control` on the input. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Wording } from '$lib/messages/message';
  import Sentence from './Sentence.svelte';

  interface Props {
    label: string;
    hint?: Wording;
    problem?: Wording;
    /** Takes a whole line of a `.fields` grid. */
    wide?: boolean;
    children: Snippet<[control: { id: string; 'aria-invalid': boolean; 'aria-describedby'?: string }]>;
  }

  let { label, hint, problem, wide = false, children }: Props = $props();
  const id = $props.id();
  const remark = $derived(problem ?? hint);
</script>

<div class={['field', { wide }]}>
  <label for={id}>{label}</label>
  {@render children({
    id,
    'aria-invalid': problem !== undefined,
    'aria-describedby': remark ? `${id}-why` : undefined
  })}
  {#if remark}
    <p id="{id}-why" class={['small', problem ? 'problem' : 'muted']} aria-live="polite"><Sentence of={remark} /></p>
  {/if}
</div>

<style>
  .field {
    grid-template-columns: minmax(0, 1fr);
  }
</style>
