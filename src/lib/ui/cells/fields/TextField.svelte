<!-- @component One line of text, or a number. Emptying it removes the key. -->
<script lang="ts">
  import type { Message } from '$lib/messages/message';
  import TextInput from '../../common/TextInput.svelte';
  import { getCellEditor } from '../cell-view';
  import CellField from './CellField.svelte';
  import type { FieldProps } from './field';

  interface Props extends FieldProps {
    /** What is wrong with a value that is no mistake by itself. */
    problem?: Message;
    placeholder?: string;
    mono?: boolean;
    suggestions?: readonly string[];
  }

  let { placeholder, mono = false, suggestions, ...field }: Props = $props();
  const editor = getCellEditor();
</script>

<CellField {...field}>
  {#snippet children(control)}
    <TextInput
      {...control}
      class={{ mono }}
      {placeholder}
      list={suggestions && `${control.id}-list`}
      spellcheck="false"
      value={String(editor.get(field.path) ?? '')}
      oninput={(text) => editor.set(field.path, text || undefined)}
    />
    {#if suggestions}
      <datalist id="{control.id}-list">
        {#each suggestions as value, index (index)}<option {value}></option>{/each}
      </datalist>
    {/if}
  {/snippet}
</CellField>
