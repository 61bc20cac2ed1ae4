<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import FileButton from '../common/FileButton.svelte';
  import { t, words } from '../preferences.svelte';
  import type { CellProps } from './cell-view';
  import TextBox from './TextBox.svelte';

  let { cell, launcher, preview }: CellProps<'file'> = $props();
</script>

<div class="row">
  <FileButton class="button" onchoose={(file) => (launcher.files = { ...launcher.files, [cell.id]: file })}>
    <FileUp size={15} />{t('output.chooseFile')}
  </FileButton>
  <span class="muted small">{launcher.files[cell.id]?.name ?? t('output.noFile')}</span>
</div>
{#if preview?.content && preview.summary}
  <TextBox name={t('kind.file')} heading={words(preview.summary)} content={preview.content} />
{/if}
