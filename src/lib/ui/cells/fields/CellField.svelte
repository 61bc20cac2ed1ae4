<!-- @component A field that shows the mistakes at its path, or else `problem`. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Field from '../../common/Field.svelte';
  import { getCellEditor } from '../cell-view';
  import type { FieldProps } from './field';

  let { path, problem, ...rest }: FieldProps & Pick<ComponentProps<typeof Field>, 'children' | 'problem'> = $props();
  const editor = getCellEditor();

  $effect(() => editor.claim(path));
</script>

<Field {...rest} problem={editor.problem(path) ?? problem} />
