<!-- @component A stored row's changes, from the latest: old and new values, the time, and who made each. -->
<script lang="ts">
  import Loaded from '../common/Loaded.svelte';
  import { engine, Query } from '../engine.svelte';
  import { links } from '../links';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import Differences from './Differences.svelte';
  import { moment } from '../times';

  const STEP = 20;

  let { table, id }: { table: string; id: number } = $props();
  const workspace = getWorkspace();
  let limit = $state(STEP);
  const changes = new Query(() => engine.call('rowChanges', workspace.id, table, id, limit), { live: true });
</script>

<Loaded query={changes}>
  {#snippet children({ items, more })}
    <ol class="small" aria-label={t('history.title')}>
      {#each items as { kind, time, author, differences }, index (index)}
        <li>
          <p>
            <strong>{t(`history.${kind}`)}</strong>
            {#if author.run}<a href={links.run(workspace.id, author.run)}>{words(author.says)}</a>
            {:else}{words(author.says)}{/if}
            <!-- A workspace's first rows have the earliest stamp, which is no time at all. -->
            {#if time > 0}<time class="muted figures">{moment(time, 'medium')}</time>{/if}
          </p>
          <Differences {differences} />
        </li>
      {:else}
        <li class="muted">{t('history.none')}</li>
      {/each}
    </ol>
    {#if more}
      <p><button type="button" class="button quiet small" onclick={() => (limit *= 2)}>{t('history.older')}</button></p>
    {/if}
  {/snippet}
</Loaded>

<style>
  ol {
    display: grid;
    gap: 10px;
    padding: 0;
    list-style: none;
  }
  li {
    padding-left: 10px;
    border-left: 2px solid var(--line);
  }
  strong {
    font-weight: 600;
  }
  time {
    white-space: nowrap;
  }
</style>
