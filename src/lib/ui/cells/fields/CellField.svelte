<!-- @component A field that shows the mistakes at its path. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Field from '../../common/Field.svelte';
  import { getCellEditor } from '../cell-view';
  import type { FieldProps } from './field';

  let { path, ...rest }: FieldProps & Pick<ComponentProps<typeof Field>, 'children'> = $props();
  const editor = getCellEditor();

  $effect(() => editor.claim(path));
</script>

<Field {...rest} problem={editor.problem(path)} />
