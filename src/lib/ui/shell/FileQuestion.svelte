<!-- @component Says which files a run is about to read, and takes others in their place. -->
<script lang="ts">
  import type { ChosenFile } from '$lib/cells/file/chosen';
  import type { FileNotice } from '$lib/services/editor/runs';
  import type { NotebookRef } from '$lib/services/editor/preview-sessions';
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import FilesButton from '../common/FilesButton.svelte';
  import Notice from '../common/Notice.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { engine } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import type { Answer } from '../common/question.svelte';

  let { files, of, answer }: { files: FileNotice[]; of: NotebookRef; answer(answer: Answer): void } = $props();
  const attempt = new Attempt();

  async function choose(cell: string, chosen: ChosenFile[]): Promise<void> {
    if (await attempt.run(() => engine.call('provideFiles', { ...of, cell }, chosen))) answer('again');
  }
</script>

<Dialog title={t('files.title')} width={520} onclose={() => answer(undefined)}>
  {#each files as { cell, says, file: name, read } (cell)}
    <p class="says"><Sentence of={says} /></p>
    {#if !read}
      <p>
        <FilesButton onchoose={(chosen) => choose(cell, chosen)}>
          {t(name === undefined ? 'output.chooseFile' : 'files.choose')}
        </FilesButton>
      </p>
    {/if}
  {/each}
  {#if attempt.error}<Notice of={attempt.error} />{/if}
  {#snippet actions()}
    <button type="button" class="button" onclick={() => answer(undefined)}>{t('app.cancel')}</button>
    {#if files.every(({ file }) => file !== undefined)}
      <button type="button" class="button says" disabled={attempt.busy} onclick={() => answer('go')}>
        {t('files.goOn', { file: files.map(({ file }) => file).join(', ') })}
      </button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .says {
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
