<!-- @component An option that is on or off. At its default, the key is removed. -->
<script lang="ts">
  import { words } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import type { FieldProps } from './field';

  let { path, label, hint, wide = false, fallback = false }: FieldProps & { fallback?: boolean } = $props();
  const editor = getCellEditor();
</script>

<label class={['check', { wide }]} title={hint === undefined ? undefined : words(hint)}>
  <input
    type="checkbox"
    bind:checked={
      () => Boolean(editor.get(path) ?? fallback), (on) => editor.set(path, on === fallback ? undefined : on)
    }
  />
  {label}
</label>
