<!-- @component The frame of every page of one workspace. -->
<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import Menu from '@lucide/svelte/icons/menu';
  import { untrack, type Snippet } from 'svelte';
  import { afterNavigate, goto } from '$app/navigation';
  import { message, type Message } from '$lib/messages/message';
  import { reasonOf } from '$lib/model/error';
  import type { WorkspaceId } from '$lib/worker/protocol';
  import Notice from '../common/Notice.svelte';
  import { engine, engineState, Query } from '../engine.svelte';
  import { links } from '../links';
  import { prefer, t } from '../preferences.svelte';
  import Brand from './Brand.svelte';
  import Sidebar from './Sidebar.svelte';
  import { OpenWorkspace, setWorkspace } from './workspace-context';

  let { workspace, children }: { workspace: WorkspaceId; children: Snippet } = $props();
  const id = untrack(() => workspace);
  setWorkspace(new OpenWorkspace(id, new Query(() => engine.call('overview', id), { live: true })));
  $effect(() => untrack(() => prefer({ workspace: id })));

  let menuOpen = $state(false);
  let importError = $state.raw<Message>();
  // The app's own redirects must not clear an error that the user has not seen.
  afterNavigate(({ type }) => {
    menuOpen = false;
    if (type !== 'goto') importError = undefined;
  });

  async function importNotebook(file: File): Promise<void> {
    [menuOpen, importError] = [false, undefined];
    try {
      await goto(links.notebook(id, await engine.call('importNotebook', id, file)));
    } catch (error) {
      importError = reasonOf(error);
    }
  }
</script>

{#snippet dismissible(of: Message, dismiss: () => void)}
  <div class="alert">
    <Notice {of}><button class="button" onclick={dismiss}>{t('app.dismiss')}</button></Notice>
  </div>
{/snippet}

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
    <Sidebar onimport={importNotebook} />
  </aside>
  <main>
    <div class="top">
      {#if id === 'sample'}
        <p class="sample small"><FlaskConical size={14} />{t('app.sampleBanner')}</p>
      {/if}
      {#if engineState.died}{@render dismissible(message('app.workerDied'), () => (engineState.died = false))}{/if}
      {#if importError}{@render dismissible(importError, () => (importError = undefined))}{/if}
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
  .alert {
    padding: 8px;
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
