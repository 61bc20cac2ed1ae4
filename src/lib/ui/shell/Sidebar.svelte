<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import NotebookText from '@lucide/svelte/icons/notebook-text';
  import Plug from '@lucide/svelte/icons/plug';
  import Table2 from '@lucide/svelte/icons/table-2';
  import { page } from '$app/state';
  import { WORKSPACES } from '$lib/worker/protocol';
  import FileButton from '../common/FileButton.svelte';
  import { links } from '../links';
  import { t, words } from '../preferences.svelte';
  import { isRunning } from '../runs/launcher.svelte';
  import Appearance from './Appearance.svelte';
  import { getWorkspace } from './workspace-context';

  let { onimport }: { onimport(file: File): void } = $props();
  const workspace = getWorkspace();
  const overview = $derived(workspace.overview.value);
</script>

{#snippet item(href: string, Icon: typeof Plug, name: string, busy = false)}
  <a class="item" {href} title={name} aria-current={page.url.hash === href ? 'page' : undefined}>
    <Icon size={16} class={busy ? 'spin' : ''} /><span>{name}</span>
  </a>
{/snippet}

<nav>
  <div class="segmented" role="group" aria-label={t('app.workspace')}>
    {#each WORKSPACES as id (id)}
      <a href={links.workspace(id)} aria-current={id === workspace.id}>{t(`app.${id}`)}</a>
    {/each}
  </div>

  <h2>{t('app.notebooks')}</h2>
  {#each overview?.notebooks ?? [] as { id, name }, index (id)}
    {const twin = $derived(overview?.notebooks.slice(0, index).some((other) => words(other.name) === words(name)))}
    {const busy = $derived(isRunning(workspace.id, id))}
    {@render item(
      links.notebook(workspace.id, id),
      busy ? LoaderCircle : NotebookText,
      twin ? `${id} · ${words(name)}` : words(name),
      busy
    )}
  {/each}
  <FileButton class="item muted" accept=".yaml,.yml" onchoose={onimport}>
    <FileUp size={16} /><span>{t('app.openNotebook')}</span>
  </FileButton>

  <h2>{t('app.tables')}</h2>
  {#each overview?.tables ?? [] as { id, name } (id)}
    {@render item(links.table(workspace.id, id), Table2, words(name))}
  {/each}

  <div class="foot">
    {@render item(links.connection(workspace.id), Plug, t('connection.title'))}
    <Appearance />
  </div>
</nav>

<style>
  nav {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 1px;
    padding: 0 12px 12px;
    overflow-y: auto;
  }
  h2 {
    margin: 20px 8px 4px;
    color: var(--muted);
    font-size: 12px;
    font-weight: 550;
  }
  nav :global(.item) {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 5px 8px;
    border-radius: 6px;
    font-size: 13.5px;
    text-decoration: none;
  }
  a.item {
    color: var(--text);
  }
  nav :global(.item:hover) {
    background: var(--hover);
  }
  a.item[aria-current] {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 500;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .foot {
    display: grid;
    gap: 10px;
    margin-top: auto;
    padding-top: 20px;
  }
</style>
