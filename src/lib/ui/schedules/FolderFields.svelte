<!-- @component The folder that a schedule reads for a file cell, and the pattern of the names to take from it. -->
<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { message, type Label } from '$lib/messages/message';
  import { Attempt } from '../common/attempt.svelte';
  import Field from '../common/Field.svelte';
  import { canChooseFolders, chooseFolder } from '../common/folder-access';
  import Notice from '../common/Notice.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';

  interface Props {
    name: Label;
    folder?: FileSystemDirectoryHandle;
    pattern: string;
    onchoose(folder: FileSystemDirectoryHandle): void;
  }

  let { name, folder, pattern = $bindable(), onchoose }: Props = $props();
  const attempt = new Attempt();
  const found = new Query(async () => folder && engine.call('folderSummary', folder, pattern.trim() || undefined));

  async function choose(): Promise<void> {
    const chosen = await chooseFolder('read');
    if (chosen) onchoose(chosen);
  }
</script>

<div class="stack" role="group" aria-label={t('schedule.filesFor', { name })}>
  <h3>{t('schedule.filesFor', { name })}</h3>
  <div class="fields">
    {#if canChooseFolders()}
      <button type="button" class="button" onclick={() => attempt.run(choose)}>
        <FolderOpen size={15} />{folder ? t('schedule.folder', { name: folder.name }) : t('schedule.chooseFolder')}
      </button>
    {:else}<p class="muted small"><Sentence of={message('schedule.cannotRemember')} /></p>{/if}
    <Field label={t('schedule.pattern')}>
      {#snippet children(control)}
        <input {...control} bind:value={pattern} placeholder={t('schedule.patternHint')} autocomplete="off" />
      {/snippet}
    </Field>
  </div>
  {#if attempt.error ?? found.error}<Notice tone="warn" of={(attempt.error ?? found.error)!} />
  {:else if found.value}<p class="muted small" role="status">{t('schedule.filesNow', found.value)}</p>{/if}
</div>

<style>
  .stack {
    gap: 6px;
  }
  .fields {
    grid-template-columns: repeat(auto-fill, minmax(min(260px, 100%), 1fr));
  }
  h3 {
    font-size: 13.5px;
    font-weight: 600;
  }
  button {
    align-self: end;
    overflow: hidden;
  }
</style>
