<!-- @component A cell's files in the order of reading, each with the run that loaded it before. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { ListedFile } from '$lib/services/editor/files';
  import { links } from '../../links';
  import { t } from '../../preferences.svelte';
  import { moment } from '../../times';
  import { getWorkspace } from '../../workspace-context';

  let { files, onremove }: { files: ListedFile[]; onremove(names: string[]): void } = $props();
  const workspace = getWorkspace();
  const loaded = $derived(files.filter((file) => file.loaded).map(({ name }) => name));
</script>

{#snippet earlier({ name, loaded }: ListedFile)}
  {#if loaded}
    {const time = $derived(moment(loaded.time))}
    <a href={links.run(workspace.id, loaded.run)}>
      {loaded.name === name ? t('fileForm.loaded', { time }) : t('fileForm.loadedAs', { time, name: loaded.name })}
    </a>
  {/if}
{/snippet}

{#if files.length > 1}
  <ul class="small" aria-label={t('fileForm.files')}>
    {#each files as file (file.name)}
      <li>
        <span class="name">{file.name}</span>
        {@render earlier(file)}
        <span class="muted figures size">{t('fileForm.size', { size: Math.ceil(file.size / 1024) })}</span>
        <button
          type="button"
          class="muted"
          aria-label={t('fileForm.remove', { name: file.name })}
          title={t('fileForm.remove', { name: file.name })}
          onclick={() => onremove([file.name])}
        >
          <X size={14} />
        </button>
      </li>
    {/each}
  </ul>
  {#if loaded.length > 0 && loaded.length < files.length}
    <p>
      <button type="button" class="button" onclick={() => onremove(loaded)}>
        {t('fileForm.removeLoaded', { count: loaded.length })}
      </button>
    </p>
  {/if}
{:else if files[0]?.loaded}<p class="small">{@render earlier(files[0])}</p>{/if}

<style>
  ul {
    max-height: 196px;
    padding: 4px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 2px 12px;
    padding-left: 6px;
    border-radius: 4px;
  }
  li:hover {
    background: var(--panel);
  }
  .name {
    flex: 1;
    overflow-wrap: anywhere;
  }
  .size {
    min-width: 5em;
    text-align: right;
    white-space: nowrap;
  }
  li button {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
  }
</style>
