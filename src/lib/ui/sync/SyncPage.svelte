<script lang="ts">
  import { onMount } from 'svelte';
  import { Attempt } from '../common/attempt.svelte';
  import { download } from '../common/download';
  import Loaded from '../common/Loaded.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import Channels from './Channels.svelte';
  import ImportDialog from './ImportDialog.svelte';
  import Monitoring from './Monitoring.svelte';
  import Providers from './Providers.svelte';

  /** Connections come and go with no commit to announce it. */
  const POLL_MS = 500;
  const PARTS = ['monitoring', 'providers', 'channels'] as const;

  const { id } = getWorkspace();
  const query = new Query(() => engine.call('syncOverview', id));
  const exporting = new Attempt();
  const onchange = (): void => query.refresh();
  let part = $state<(typeof PARTS)[number]>('monitoring');
  let importing = $state(false);

  onMount(() => {
    const poll = setInterval(() => document.hidden || onchange(), POLL_MS);
    return () => clearInterval(poll);
  });
</script>

<svelte:head><title>{t('sync.title')} · Loadbook</title></svelte:head>

<div class="page">
  <header class="row">
    <h1>{t('sync.title')}</h1>
    <button class="button" onclick={() => (importing = true)}>{t('sync.import')}</button>
    <button
      class="button"
      disabled={!query.value?.providers.length}
      onclick={() => exporting.run(async () => download(await engine.call('exportSync', id)))}
    >
      {t('sync.export')}
    </button>
  </header>
  {#if exporting.error}<Notice of={exporting.error} />{/if}
  <div class="segmented" role="group" aria-label={t('sync.title')}>
    {#each PARTS as each (each)}
      <button aria-pressed={part === each} onclick={() => (part = each)}>{t(`sync.${each}`)}</button>
    {/each}
  </div>
  <Loaded {query}>
    {#snippet children(overview)}
      {#if part === 'monitoring'}<Monitoring {overview} {onchange} />
      {:else if part === 'providers'}<Providers providers={overview.providers} {onchange} />
      {:else}<Channels {overview} {onchange} />{/if}
      {#if importing}<ImportDialog {overview} {onchange} onclose={() => (importing = false)} />{/if}
    {/snippet}
  </Loaded>
</div>

<style>
  h1 {
    margin-right: auto;
  }
  .segmented {
    flex-wrap: wrap;
    justify-self: start;
  }
</style>
