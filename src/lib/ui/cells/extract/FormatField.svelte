<!-- @component Shows the format that the data looks like until the cell has one, and writes it once the cell is `begun`. -->
<script lang="ts">
  import type { ExtractFormat } from '$lib/cells/extract/options';
  import Field from '../../common/Field.svelte';
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import { FORMAT_NAMES } from './formats';

  let { format, begun }: { format: ExtractFormat | undefined; begun: boolean } = $props();
  const editor = getCellEditor();
  const written = $derived(editor.get(['format']) !== undefined);

  $effect(() => editor.claim(['format']));
  $effect(() => {
    if (begun && format && !written) editor.set(['format'], format);
  });
</script>

<Field label={t('extractForm.format')} problem={begun || written ? editor.problem(['format']) : undefined}>
  {#snippet children(control)}
    <select {...control} bind:value={() => format ?? '', (chosen) => editor.set(['format'], chosen)}>
      {#if !format}<option value="">{t('extractForm.auto')}</option>{/if}
      {#each Object.entries(FORMAT_NAMES) as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
  {/snippet}
</Field>
