<!-- @component The formulas, variables and scripts that a workspace's notebooks and types share, in folders. -->
<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import Plus from '@lucide/svelte/icons/plus';
  import type { ItemKind } from '$lib/services/types/uses';
  import type { LibraryEntry } from '$lib/services/formulas/formulas';
  import Empty from '../common/Empty.svelte';
  import Loaded from '../common/Loaded.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import UseList from '../types/UseList.svelte';
  import LibraryDialog from './LibraryDialog.svelte';

  const KINDS: ItemKind[] = ['formula', 'variable', 'script'];

  const workspace = getWorkspace();
  const entries = new Query(() => engine.call('libraryEntries', workspace.id), { live: true });
  let kind = $state<ItemKind>('formula');
  let search = $state('');
  let editing = $state.raw<{ entry?: LibraryEntry }>();

  const nameOf = ({ item }: LibraryEntry): string => words(item.name || item.id);
  const ofKind = $derived(entries.value?.filter((entry) => entry.kind === kind) ?? []);
  const folders = $derived.by(() => {
    const sought = search.trim().toLowerCase();
    const found = ofKind.filter((entry) =>
      [nameOf(entry), ...Object.values(entry.item)].join(' ').toLowerCase().includes(sought)
    );
    found.sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
    const names = [...new Set(found.map(({ item }) => item.folder ?? ''))].sort((a, b) => a.localeCompare(b));
    return names.map((name) => ({ name, entries: found.filter(({ item }) => (item.folder ?? '') === name) }));
  });

  function detailOf({ item }: LibraryEntry): string {
    if ('formula' in item) return item.base ?? '—';
    if ('type' in item) return t(`type.${item.type}`) + (item.keep ? ` · ${t('library.kept')}` : '');
    return t('library.lines', { count: item.code.trim().split('\n').length });
  }
</script>

<svelte:head><title>{t('library.title')} · Loadbook</title></svelte:head>

<div class="page">
  <header class="row">
    <h1>{t('library.title')}</h1>
    <button class="button primary" onclick={() => (editing = {})}><Plus size={15} />{t(`library.new.${kind}`)}</button>
  </header>
  <div class="row">
    <div class="segmented" role="group" aria-label={t('library.title')}>
      {#each KINDS as each (each)}
        <button aria-pressed={kind === each} onclick={() => (kind = each)}>{t(`library.all.${each}`)}</button>
      {/each}
    </div>
    {#if ofKind.length > 0}<input
        type="search"
        aria-label={t('library.search')}
        placeholder={t('library.search')}
        bind:value={search}
      />{/if}
  </div>
  <Loaded query={entries}>
    {#if ofKind.length === 0}
      <Empty title={t(`library.none.${kind}`)} text={t(`library.about.${kind}`)} />
    {:else if folders.length === 0}
      <p class="muted">{t('palette.nothing')}</p>
    {:else}
      <table class="list">
        <thead>
          <tr>
            <th>{t('app.name')}</th><th class="detail">{t(`library.detail.${kind}`)}</th><th>{t('uses.title')}</th>
          </tr>
        </thead>
        {#each folders as { name, entries } (name)}
          <tbody>
            {#if name}<tr><th colspan="3" scope="rowgroup" class="folder"><Folder size={14} /> {name}</th></tr>{/if}
            {#each entries as entry (entry.item.id)}
              <tr>
                <td class={{ inside: name }}>
                  <button class="name" onclick={() => (editing = { entry })}>{nameOf(entry)}</button>
                  {#if nameOf(entry) !== entry.item.id}<code>{entry.item.id}</code>{/if}
                  {#if 'formula' in entry.item}<p class="source mono muted">{entry.item.formula}</p>{/if}
                </td>
                <td class="muted">{detailOf(entry)}</td>
                <td><UseList uses={entry.uses} /></td>
              </tr>
            {/each}
          </tbody>
        {/each}
      </table>
    {/if}
  </Loaded>
</div>
{#if editing}<LibraryDialog
    {kind}
    entry={editing?.entry}
    others={ofKind.map(({ item }) => item)}
    onclose={() => (editing = undefined)}
  />{/if}

<style>
  h1,
  .segmented {
    margin-right: auto;
  }
  table {
    table-layout: fixed;
    overflow-wrap: anywhere;
  }
  thead th:first-child {
    width: 46%;
  }
  .detail {
    width: 22%;
  }
  td {
    vertical-align: top;
  }
  table.list .folder {
    padding-top: 14px;
    color: var(--text);
    font-size: 13px;
  }
  .folder :global(svg) {
    vertical-align: -2px;
  }
  table.list .inside {
    padding-left: 28px;
  }
  .name {
    color: var(--accent);
    font-weight: 500;
    text-align: left;
  }
  .name:hover {
    text-decoration: underline;
  }
  .source {
    margin-top: 3px;
    overflow: hidden;
    font-size: 11.5px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
