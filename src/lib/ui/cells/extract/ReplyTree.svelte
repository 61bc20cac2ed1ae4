<!-- @component The structure of a cell's own reply or file, with sample values. -->
<script lang="ts">
  import Loaded from '../../common/Loaded.svelte';
  import Notice from '../../common/Notice.svelte';
  import { engine, Query } from '../../engine.svelte';
  import type { CellEditor } from '../cell-view';
  import OutlineTree from './OutlineTree.svelte';

  let { editor }: { editor: CellEditor } = $props();
  const query = new Query(() => engine.call('inspectOutput', editor.ref));
</script>

<Loaded {query}>
  {#snippet children(inspection)}
    {#if inspection?.outline}
      <OutlineTree top={inspection.outline} sheet={inspection.found !== undefined} />
    {:else if inspection?.error}
      <Notice tone="warn" of={inspection.error} />
    {/if}
  {/snippet}
</Loaded>
