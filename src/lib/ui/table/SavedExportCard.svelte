<!-- @component A saved export, which one click runs: into its folder if it has one, else as a download. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Folder from '@lucide/svelte/icons/folder';
  import { message } from '$lib/messages/message';
  import type { ExportWithFolder } from '$lib/worker/exports';
  import { download } from '../common/download';
  import { Job } from '../common/job.svelte';
  import JobStatus from '../common/JobStatus.svelte';
  import Menu from '../common/Menu.svelte';
  import type { MenuItem } from '../common/menu';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import { links } from '../links';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { formatName } from './export-formats';
  import { filterWords } from './filter-words';
  import { canChooseFolders, chooseFolder, isAllowed } from '../common/folder-access';

  let {
    listed,
    onedit,
    ondelete,
    onchange
  }: { listed: ExportWithFolder; onedit(): void; ondelete(): void; onchange(): void } = $props();
  const workspace = getWorkspace();
  const { saved, file, folder } = $derived(listed);
  const { id, table, view } = $derived(saved);
  const run = new Job();
  const fields = new Query(() => engine.call('sourceFields', { workspace: workspace.id, table }));
  const allowed = new Query(async () => !folder || isAllowed(folder, 'readwrite', 'query'));
  let written = $state<string>();

  const fetchFile = (): Promise<void> =>
    run.follow(async (ticket) => download(await engine.call('runExport', workspace.id, id, ticket)));

  async function allow(): Promise<void> {
    await isAllowed(folder!, 'readwrite', 'request');
    allowed.refresh();
  }

  const writeFile = (): Promise<void> =>
    run.follow(async (ticket) => {
      written = undefined;
      await allow();
      written = await engine.call('exportToFolder', workspace.id, id, ticket);
    });

  const setFolder = (choose: typeof chooseFolder | undefined): Promise<boolean> =>
    run.run(async () => {
      const chosen = await choose?.();
      if (chosen || !choose) await engine.call('setExportFolder', workspace.id, id, chosen);
      written = undefined;
      onchange();
    });

  const items: MenuItem[] = $derived([
    { label: t('export.editItem'), run: onedit },
    ...(canChooseFolders() ? [{ label: t('export.chooseFolder'), run: () => setFolder(chooseFolder) }] : []),
    ...(folder
      ? [
          { label: t('export.download'), run: fetchFile },
          { label: t('export.forgetFolder'), run: () => setFolder(undefined) }
        ]
      : []),
    { label: t('app.delete'), danger: true, run: ondelete }
  ]);
</script>

<section class="card stack" aria-label={saved.name}>
  <div class="row">
    <div class="about">
      <h2>{saved.name}</h2>
      <p class="muted small">
        <a href={links.table(workspace.id, table)}>{words(workspace.tableName(table))}</a>
        {#if view.pivot}· {t('pivot.title')}{/if}
        {#each view.filters ?? [] as filter, index (index)}{` · ${filterWords(filter, fields.value ?? [], saved.timeZone)}`}{/each}
        · {formatName(saved.format, saved.locale)}
      </p>
      <p class="small"><code>{folder ? `${folder.name}/` : ''}{file}</code></p>
    </div>
    <button class="button" aria-disabled={run.busy} onclick={() => run.busy || (folder ? writeFile() : fetchFile())}>
      {#if folder}<Folder size={15} />{t('export.write')}{:else}<Download size={15} />{t('export.download')}{/if}
    </button>
    <Menu label={t('export.actions', { name: saved.name })} {items} />
  </div>
  <JobStatus job={run} label={t('table.exporting')} />
  {#if folder && allowed.value === false}
    <Notice tone="warn" of={message('export.askAgain', { folder: folder.name })}>
      <button class="button" onclick={() => run.run(allow)}>{t('export.allow')}</button>
    </Notice>
  {:else if written}
    <Notice tone="good" of={message('export.wrote', { name: written })} />
  {/if}
</section>

<style>
  .about {
    display: grid;
    flex: 1 1 240px;
    gap: 2px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  h2 {
    font-size: 14px;
    font-weight: 600;
  }
  a {
    text-decoration: underline;
  }
</style>
