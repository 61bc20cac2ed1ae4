<!-- @component Asks for any number of files. Unless `filesOnly`, a second button asks for a folder. -->
<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import type { Snippet } from 'svelte';
  import type { ChosenFile } from '$lib/cells/file/chosen';
  import { t } from '../preferences.svelte';
  import { pickedFiles } from './chosen-files';

  let {
    onchoose,
    filesOnly,
    children
  }: { onchoose(files: ChosenFile[]): void; filesOnly?: boolean; children: Snippet } = $props();
  let input: HTMLInputElement;

  function ask(forFolder: boolean): void {
    input.webkitdirectory = forFolder;
    input.click();
  }

  function chosen(): void {
    if (input.files?.length || input.webkitdirectory) onchoose(pickedFiles(input.files ?? []));
    // So that choosing the same files again, after editing them, counts as a change.
    input.value = '';
  }
</script>

<button type="button" class="button" onclick={() => ask(false)}>{@render children()}</button>
{#if !filesOnly}
  <button type="button" class="button" onclick={() => ask(true)}>
    <FolderOpen size={15} />{t('fileForm.chooseFolder')}
  </button>
{/if}
<input bind:this={input} type="file" multiple hidden onchange={chosen} />
