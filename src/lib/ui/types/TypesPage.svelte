<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { goto } from '$app/navigation';
  import Loaded from '../common/Loaded.svelte';
  import { engine, Query } from '../engine.svelte';
  import { links } from '../links';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import TypeDialog from './TypeDialog.svelte';

  const workspace = getWorkspace();
  const types = new Query(() => engine.call('typeEntries', workspace.id), { live: true });
  let adding = $state(false);
</script>

<svelte:head><title>{t('types.title')} · Loadbook</title></svelte:head>

<div class="page">
  <header class="row">
    <h1>{t('types.title')}</h1>
    <button class="button primary" onclick={() => (adding = true)}><Plus size={15} />{t('types.new')}</button>
  </header>
  <Loaded query={types}>
    {#snippet children(all)}
      {#each ['tables', 'starts'] as const as group (group)}
        <section>
          <h2>{t(`types.${group}`)}</h2>
          <p class="muted small">{t(`types.${group}Text`)}</p>
          <table class="list">
            <thead>
              <tr><th>{t('app.name')}</th><th>{t('types.parent')}</th><th class="wide">{t('types.attributes')}</th></tr>
            </thead>
            <tbody>
              {#each all.filter(({ type }) => type.starts === (group === 'starts')) as { type, definition, system } (type.id)}
                <tr>
                  <td>
                    <a href={links.type(workspace.id, type.id)}>{words(type.label)}</a>
                    <code>{type.id}</code>
                    {#if system}<span class="badge">{t('types.system')}</span>{/if}
                  </td>
                  <td>{words(all.find((each) => each.type.id === definition.parent)?.type.label ?? '—')}</td>
                  <td class="wide muted">{type.attributes.map(({ label }) => words(label)).join(', ') || '—'}</td>
                </tr>
              {/each}
            </tbody>
          </table>
        </section>
      {/each}
    {/snippet}
  </Loaded>
</div>
{#if adding}<TypeDialog onsaved={(id) => goto(links.type(workspace.id, id))} onclose={() => (adding = false)} />{/if}

<style>
  h1 {
    margin-right: auto;
  }
  h2 {
    margin-top: 8px;
    font-size: 15px;
    font-weight: 600;
  }
  table {
    margin-top: 6px;
    table-layout: fixed;
    overflow-wrap: anywhere;
  }
  th:nth-child(2) {
    width: 22%;
  }
  a {
    font-weight: 500;
  }
  td.wide {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  @media (max-width: 640px) {
    .wide {
      display: none;
    }
    th:nth-child(2) {
      width: 30%;
    }
  }
</style>
