<script lang="ts">
  import { message } from '$lib/messages/message';
  import { language, t } from '../../../preferences.svelte';
  import { getCellEditor } from '../../cell-view';
  import CheckField from '../../fields/CheckField.svelte';
  import FormulaField from '../../fields/FormulaField.svelte';
  import TextField from '../../fields/TextField.svelte';
  import NamesField from '../NamesField.svelte';
  import { columnNames, type StepProps } from './step-props';

  let { at, fields, place }: StepProps = $props();
  const editor = getCellEditor();
  const written = $derived(editor.get(at('message')));
  /** A message in two languages is edited in the one that the page is in. */
  const messageAt = $derived(written && typeof written === 'object' ? at('message', language()) : at('message'));
</script>

<FormulaField wide path={at('that')} label={t('shape.that')} place={{ ...place, expects: 'condition' }} />
<TextField wide path={messageAt} label={t('shape.message')} />
<NamesField path={at('show')} label={t('shape.show')} hint={message('shape.showHint')} names={columnNames(fields)} />
<CheckField wide path={at('warn')} label={t('shape.warn')} />
