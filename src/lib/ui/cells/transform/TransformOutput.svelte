<!-- @component A transform's rows, and the keys that its lookups did not find. -->
<script lang="ts">
  import { engine, Query } from '../../engine.svelte';
  import type { CellProps } from '../cell-view';
  import RowsOutput from '../RowsOutput.svelte';
  import UnmatchedKeys from './UnmatchedKeys.svelte';

  let { editor }: CellProps<'transform'> = $props();
  const lookups = new Query(() => engine.call('unmatchedKeys', editor.ref));
</script>

<RowsOutput {editor} />
{#each lookups.value ?? [] as unmatched (unmatched.step)}
  <UnmatchedKeys {unmatched} ref={editor.ref} />
{/each}
