<!-- @component The name of a field that a step makes. `path` starts with `steps` and the step's index. -->
<script lang="ts">
  import { Attempt } from '../../common/attempt.svelte';
  import Field from '../../common/Field.svelte';
  import { getCellEditor } from '../cell-view';
  import type { FieldProps } from './field';
  import StepNameInput from './StepNameInput.svelte';

  interface Props extends FieldProps {
    /** The name that the field has while none is given. */
    fallback?: string;
    placeholder?: string;
    suggestions?: readonly string[];
  }

  let { path, fallback, placeholder = fallback, suggestions = [], ...field }: Props = $props();
  const editor = getCellEditor();
  const renaming = new Attempt();

  $effect(() => editor.claim(path));
</script>

<Field {...field} problem={renaming.error ?? editor.problem(path)}>
  {#snippet children(control)}
    <StepNameInput {...control} {path} {fallback} {placeholder} {renaming} list="{control.id}-list" />
    <datalist id="{control.id}-list">
      {#each suggestions as value, index (index)}<option {value}></option>{/each}
    </datalist>
  {/snippet}
</Field>
