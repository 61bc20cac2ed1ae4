<!-- @component One line of text, or a number. Emptying it removes the key. -->
<script lang="ts">
  import { getCellEditor } from '../cell-view';
  import CellField from './CellField.svelte';
  import type { FieldProps } from './field';

  interface Props extends FieldProps {
    placeholder?: string;
    mono?: boolean;
    suggestions?: readonly string[];
  }

  let { placeholder, mono = false, suggestions, ...field }: Props = $props();
  const editor = getCellEditor();
</script>

<CellField {...field}>
  {#snippet children(control)}
    <input
      {...control}
      class={{ mono }}
      {placeholder}
      list={suggestions && `${control.id}-list`}
      autocomplete="off"
      spellcheck="false"
      bind:value={() => String(editor.get(field.path) ?? ''), (text) => editor.set(field.path, text || undefined)}
    />
    {#if suggestions}
      <datalist id="{control.id}-list">
        {#each suggestions as value, index (index)}<option {value}></option>{/each}
      </datalist>
    {/if}
  {/snippet}
</CellField>
