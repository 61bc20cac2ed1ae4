<!-- @component Where control goes: a cell, or the end. -->
<script lang="ts">
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import type { FieldProps } from './field';
  import SelectField from './SelectField.svelte';
  import { hasFlow } from '$lib/cells/flow';

  /** `absent` words the choice of naming none, where that is allowed. */
  let { absent, ...field }: FieldProps & { absent?: string } = $props();
  const editor = getCellEditor();
  const options = $derived([
    ...(absent ? [{ value: '', label: absent }] : []),
    ...editor.cells
      .filter((cell) => !hasFlow(cell, 'none') || cell.id === editor.get(field.path))
      .map(({ id, name }) => ({ value: id, label: name })),
    { value: 'end', label: t('editor.end') }
  ]);
</script>

<SelectField {...field} {options} />
