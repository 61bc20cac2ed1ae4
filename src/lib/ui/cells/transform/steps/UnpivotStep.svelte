<script lang="ts">
  import { t } from '../../../preferences.svelte';
  import CheckField from '../../fields/CheckField.svelte';
  import TextField from '../../fields/TextField.svelte';
  import NamesField from '../NamesField.svelte';
  import { namesOf, type StepProps } from './step-props';

  let { at, fields }: StepProps = $props();
</script>

<NamesField path={at('fields')} label={t('shape.turned')} names={namesOf(fields)} />
<TextField mono path={at('names')} label={t('shape.namesInto')} placeholder="name" />
<TextField mono path={at('values')} label={t('shape.valuesInto')} placeholder="value" />
<CheckField wide path={at('keepEmpty')} label={t('shape.keepEmpty')} />
