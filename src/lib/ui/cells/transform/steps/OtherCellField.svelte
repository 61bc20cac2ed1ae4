<script lang="ts">
  import { message } from '$lib/messages/message';
  import { t } from '../../../preferences.svelte';
  import { getCellEditor } from '../../cell-view';
  import SelectField from '../../fields/SelectField.svelte';
  import type { StepProps } from './step-props';

  let { at, others, onchange }: Pick<StepProps, 'at' | 'others'> & { onchange?(cell: string): void } = $props();
  const editor = getCellEditor();
  const options = $derived(
    editor.cells.filter(({ id }) => id in others).map(({ id, name }) => ({ value: id, label: name }))
  );
</script>

<SelectField path={at('with')} label={t('shape.with')} hint={message('shape.withHint')} {options} {onchange} />
