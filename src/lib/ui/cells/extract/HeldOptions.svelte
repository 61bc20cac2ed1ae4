<!-- @component For an extract whose input is rows: the field that holds the document, and the fields to carry over. -->
<script lang="ts">
  import type { Column } from '$lib/core/values/value';
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import NameChecks from '../fields/NameChecks.svelte';
  import SelectField from '../fields/SelectField.svelte';

  let { columns, keep = [] }: { columns: readonly Column[]; keep?: string[] } = $props();
  const editor = getCellEditor();
  const texts = $derived(columns.filter(({ type }) => type === 'text').map(({ name }) => name));
  const names = $derived([...new Set([...columns.map(({ name }) => name), ...keep])]);

  function setKept(kept: string[]): void {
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
  <NameChecks label={t('extractForm.keep')} {names} ticked={keep} onchange={setKept} />
{/if}
