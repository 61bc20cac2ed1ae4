<!-- @component The frame of every page of one workspace. -->
<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import Menu from '@lucide/svelte/icons/menu';
  import { onMount, untrack, type Snippet } from 'svelte';
  import { afterNavigate, preloadCode } from '$app/navigation';
  import { message } from '$lib/messages/message';
  import type { WorkspaceId } from '$lib/worker/protocol';
  import Notice from '../common/Notice.svelte';
  import { engine, engineState, Query } from '../engine.svelte';
  import { links } from '../links';
  import { prefer, t } from '../preferences.svelte';
  import Brand from './Brand.svelte';
  import NotebookImport from './NotebookImport.svelte';
  import Sidebar from './Sidebar.svelte';
  import { OpenWorkspace, setWorkspace } from './workspace-context';

  let { workspace, children }: { workspace: WorkspaceId; children: Snippet } = $props();
  const id = untrack(() => workspace);
  setWorkspace(new OpenWorkspace(id, new Query(() => engine.call('overview', id), { live: true })));
  $effect(() => untrack(() => prefer({ workspace: id })));

  let menuOpen = $state(false);
  let opening = $state.raw<File>();
  // The app's own redirects must not clear a question or an error that the user has not seen.
  afterNavigate(({ type }) => {
    menuOpen = false;
    if (type !== 'goto') opening = undefined;
  });

  // Every page's code is fetched now, so that the tables and the Connection page still open if the server stops.
  onMount(() => {
    for (const link of [links.notebook(id, '_'), links.table(id, '_'), links.connection(id), links.workspace(id)]) {
      preloadCode(location.pathname + link).catch(() => undefined);
    }
  });
</script>

<div class="shell">
  <aside class={{ menuOpen }}>
    <header>
      <Brand />
      <button
        class="button quiet"
        aria-label={t('app.menu')}
        aria-expanded={menuOpen}
        onclick={() => (menuOpen = !menuOpen)}
      >
        <Menu size={18} />
      </button>
    </header>
    <Sidebar onimport={(file) => ([opening, menuOpen] = [file, false])} />
  </aside>
  <main>
    <div class="top">
      {#if id === 'sample'}
        <p class="sample small"><FlaskConical size={14} />{t('app.sampleBanner')}</p>
      {/if}
      {#if engineState.died}
        <Notice of={message('app.workerDied')}>
          <button class="button" onclick={() => (engineState.died = false)}>{t('app.dismiss')}</button>
        </Notice>
      {/if}
      {#key opening}
        {#if opening}<NotebookImport file={opening} onclose={() => (opening = undefined)} />{/if}
      {/key}
    </div>
    {@render children()}
  </main>
</div>

<style>
  .shell {
    display: grid;
    grid-template-columns: 244px minmax(0, 1fr);
  }
  aside {
    position: sticky;
    top: 0;
    display: flex;
    flex-direction: column;
    height: 100dvh;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: 54px;
    padding: 0 12px 0 18px;
  }
  header button {
    display: none;
  }
  .top {
    position: sticky;
    top: 0;
    z-index: 3;
    background: var(--page);
  }
  .sample {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 7px;
    padding: 6px 12px;
    background: var(--warn-soft);
    color: var(--warn);
    font-weight: 500;
  }
  .top > :global(.notice) {
    margin: 8px;
  }
  @media (max-width: 760px) {
    .shell {
      grid-template-columns: minmax(0, 1fr);
    }
    aside {
      position: static;
      height: auto;
      border-right: 0;
      border-bottom: 1px solid var(--line);
    }
    header button {
      display: inline-flex;
    }
    aside:not(.menuOpen) :global(nav) {
      display: none;
    }
  }
</style>
