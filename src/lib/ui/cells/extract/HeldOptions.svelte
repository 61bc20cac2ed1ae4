<!-- @component For an extract whose input is rows: the field that holds the document, and the fields to carry over. -->
<script lang="ts">
  import type { Column } from '$lib/model/value';
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import SelectField from '../fields/SelectField.svelte';

  let { columns, keep = [] }: { columns: readonly Column[]; keep?: string[] } = $props();
  const editor = getCellEditor();
  const texts = $derived(columns.filter(({ type }) => type === 'text').map(({ name }) => name));
  const names = $derived([...new Set([...columns.map(({ name }) => name), ...keep])]);

  function toggle(name: string, on: boolean): void {
    const kept = names.filter((each) => (each === name ? on : keep.includes(each)));
    editor.set(['keep'], kept.length > 0 ? kept : undefined);
  }
</script>

<SelectField
  path={['from']}
  label={t('extractForm.from')}
  options={texts}
  fallback={texts.length === 1 ? texts[0] : ''}
/>
{#if names.length > 1}
  <div class="row wide" role="group" aria-label={t('extractForm.keep')}>
    <span class="muted small">{t('extractForm.keep')}</span>
    {#each names as name (name)}
      <label class="check">
        <input type="checkbox" bind:checked={() => keep.includes(name), (on) => toggle(name, on)} />{name}
      </label>
    {/each}
  </div>
{/if}
