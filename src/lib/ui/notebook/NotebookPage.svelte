<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import Globe from '@lucide/svelte/icons/globe';
  import Table2 from '@lucide/svelte/icons/table-2';
  import Loaded from '../common/Loaded.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { launcherOf } from '../runs/launcher.svelte';
  import { getWorkspace } from '../shell/workspace-context';
  import RunPanel from './RunPanel.svelte';

  /** A tab that dies says nothing, so a run in another one is looked at now and then. */
  const WATCH_EVERY_MS = 1000;

  let { id }: { id: string } = $props();
  const workspace = getWorkspace();
  const launcher = $derived(launcherOf(workspace.id, id));
  const version = $derived(workspace.overview.value?.notebooks.find((notebook) => notebook.id === id)?.version);
  const view = new Query(() => {
    void version;
    return engine.call('notebookView', workspace.id, id);
  });
  const stored = new Query(async () => (launcher.running ? undefined : engine.call('lastRun', workspace.id, id)), {
    live: true
  });

  /** This tab's own run, unless another tab has started one since. */
  const run = $derived.by(() => {
    const [own, latest] = [launcher.view, stored.value];
    return launcher.running || (own && (!latest || own.record.id >= latest.record.id)) ? own : latest;
  });

  $effect(() => {
    if (stored.value?.record.status !== 'running') return;
    const timer = setTimeout(() => stored.refresh(), WATCH_EVERY_MS);
    return () => clearTimeout(timer);
  });
</script>

<svelte:head><title>{words(view.value?.notebook.name ?? id)} · Loadbook</title></svelte:head>

<div class="page">
  <Loaded query={view}>
    {#snippet children(loaded)}
      {const { notebook, origins } = $derived(loaded)}
      {const tables = $derived(
        new Set(notebook.cells.flatMap((cell) => (cell.kind === 'save' ? words(workspace.tableName(cell.table)) : [])))
      )}
      <header>
        <h1>{words(notebook.name ?? id)}</h1>
        <ul class="row muted small">
          {#if origins.length > 0}<li>
              <Globe size={14} />{t(workspace.id === 'sample' ? 'page.imitates' : 'page.calls', {
                origins: origins.join(', ')
              })}
            </li>{/if}
          {#if tables.size > 0}<li><Table2 size={14} />{t('page.writes', { tables: [...tables].join(', ') })}</li>{/if}
          <li><Clock size={14} />{t('page.timeZone', { timeZone: notebook.timeZone })}</li>
        </ul>
      </header>
      {#if stored.settled}
        <RunPanel view={loaded} {run} {launcher} />
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  ul {
    gap: 2px 16px;
    margin-top: 6px;
    padding: 0;
  }
  li {
    display: flex;
    align-items: center;
    gap: 5px;
  }
</style>
