<!-- @component What a change would break, each with the reasons. -->
<script lang="ts">
  import type { Trouble } from '$lib/services/types/consequences';
  import Sentence from '../common/Sentence.svelte';
  import UseList from './UseList.svelte';

  let { troubles }: { troubles: readonly Trouble[] } = $props();
</script>

{#each troubles as trouble, index (index)}
  <div>
    <UseList uses={[trouble]} />
    {#each trouble.causes as cause, at (at)}<p class="small"><Sentence of={cause} /></p>{/each}
  </div>
{/each}

<style>
  div {
    overflow-wrap: anywhere;
  }
</style>
