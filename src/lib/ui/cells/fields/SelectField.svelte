<!-- @component One of a list. An option whose value is empty removes the key, and stands for its absence. -->
<script lang="ts">
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import CellField from './CellField.svelte';
  import type { FieldProps } from './field';

  interface Props extends FieldProps {
    options: readonly (string | { value: string; label: string })[];
    /** What is shown as chosen while the key is absent. */
    fallback?: string;
    /** Called after the change, for edits that go with it. */
    onchange?(value: string): void;
  }

  let { options, fallback = '', onchange, ...field }: Props = $props();
  const editor = getCellEditor();
  const value = $derived(String(editor.get(field.path) ?? fallback));
  const listed = $derived(options.map((each) => (typeof each === 'string' ? { value: each, label: each } : each)));

  function choose(chosen: string): void {
    editor.set(field.path, chosen || undefined);
    onchange?.(chosen);
  }
</script>

<CellField {...field}>
  {#snippet children(control)}
    <select {...control} bind:value={() => value, choose}>
      {#if !listed.some((option) => option.value === value)}<option {value}>{value || t('app.choose')}</option>{/if}
      {#each listed as option (option.value)}<option value={option.value}>{option.label}</option>{/each}
    </select>
  {/snippet}
</CellField>
