<script lang="ts">
  import { t } from '../../../preferences.svelte';
  import CheckField from '../../fields/CheckField.svelte';
  import NameField from '../../fields/NameField.svelte';
  import NamesField from '../NamesField.svelte';
  import { columnNames, type StepProps } from './step-props';

  let { at, fields }: StepProps = $props();
</script>

<NamesField path={at('fields')} label={t('shape.turned')} names={columnNames(fields)} />
<NameField path={at('names')} label={t('shape.namesInto')} fallback="name" />
<NameField path={at('values')} label={t('shape.valuesInto')} fallback="value" />
<CheckField wide path={at('keepEmpty')} label={t('shape.keepEmpty')} />
