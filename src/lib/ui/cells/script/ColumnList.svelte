<!-- @component The columns that a script declares. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { fieldNameFor } from '$lib/cells/extract/inspect/field-names';
  import { SCALAR_TYPES, type ScalarType } from '$lib/core/values/value';
  import IconButton from '../../common/IconButton.svelte';
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';

  let { columns }: { columns: Record<string, ScalarType> } = $props();
  const editor = getCellEditor();
  const entries = $derived(Object.entries(columns));
  const freeName = (name: string): string => fieldNameFor({ name, steps: [] }, Object.keys(columns));

  function rename(index: number, input: HTMLInputElement): void {
    const [[from, type], to] = [entries[index], input.value.trim()];
    input.value = to === '' || to === from ? from : freeName(to);
    editor.set(['columns'], Object.fromEntries(entries.with(index, [input.value, type])));
  }
</script>

<div class="list" role="group" aria-label={t('scriptForm.columns')}>
  <span class="muted small">{t('scriptForm.columns')}</span>
  {#each entries as [name, type], index (index)}
    <div class="line" role="group" aria-label={t('extractForm.field', { name })}>
      <input
        aria-label={t('extractForm.name')}
        autocomplete="off"
        spellcheck="false"
        value={name}
        onchange={({ currentTarget }) => rename(index, currentTarget)}
      />
      <select
        aria-label={t('extractForm.type')}
        bind:value={() => type, (chosen) => editor.set(['columns', name], chosen)}
      >
        {#each SCALAR_TYPES as each (each)}<option value={each}>{t(`type.${each}`)}</option>{/each}
      </select>
      <IconButton
        icon={X}
        label={t('extractForm.remove', { name })}
        onclick={() => editor.set(['columns', name], undefined)}
      />
    </div>
  {/each}
  <button
    type="button"
    class="button quiet small"
    onclick={() => editor.set(['columns'], { ...columns, [freeName('result')]: 'text' })}
  >
    <Plus size={14} />{t('scriptForm.add')}
  </button>
</div>

<style>
  .list {
    display: grid;
    justify-items: start;
    gap: 4px;
  }
  .line {
    display: grid;
    grid-template-columns: minmax(0, 220px) minmax(0, 180px) 30px;
    align-items: center;
    gap: 6px;
  }
</style>
