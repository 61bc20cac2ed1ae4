<!-- @component A formula over the cell's input and parameters. Emptying it removes the key. -->
<script lang="ts">
  import type { FormulaPlace } from '$lib/services/formulas/formulas';
  import Field from '../../common/Field.svelte';
  import FormulaInput from '../../formula/FormulaInput.svelte';
  import { getCellEditor } from '../cell-view';
  import type { FieldProps } from './field';

  interface Props extends FieldProps {
    /** Laid over the cell's own. */
    place?: FormulaPlace;
    placeholder?: string;
    multiline?: boolean;
  }

  let { path, place, placeholder, multiline, ...field }: Props = $props();
  const editor = getCellEditor();
  const written = $derived(editor.get(path));
  const value = $derived(written === undefined ? '' : String(written));

  $effect(() => editor.claim(path));
</script>

<!-- The input itself tells what is wrong with a formula that is there. -->
<Field {...field} problem={value.trim() ? undefined : editor.problem(path)}>
  {#snippet children({ id })}
    <FormulaInput
      {id}
      {value}
      {placeholder}
      {multiline}
      label={field.label}
      place={editor.place(place)}
      onchange={(text) => editor.set(path, text || undefined)}
    />
  {/snippet}
</Field>
