<!-- @component The stored values that a run replaced. -->
<script lang="ts">
  import Loaded from '../common/Loaded.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import RowList from './RowList.svelte';

  let { run }: { run: string } = $props();
  const { id } = getWorkspace();
  const changed = new Query(() => engine.call('changedValues', id, run));
</script>

<Loaded query={changed}>
  {#snippet children(tables)}
    {#each tables as { name, ...list }, index (index)}
      <div>
        <p class="muted small">{words(name)}</p>
        <RowList {list} />
      </div>
    {:else}
      <p class="muted small">{t('history.none')}</p>
    {/each}
  {/snippet}
</Loaded>
