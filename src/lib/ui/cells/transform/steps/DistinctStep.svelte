<script lang="ts">
  import { message } from '$lib/messages/message';
  import { t } from '../../../preferences.svelte';
  import SelectField from '../../fields/SelectField.svelte';
  import NamesField from '../NamesField.svelte';
  import { columnNames, type StepProps } from './step-props';

  let { at, fields }: StepProps = $props();
</script>

<NamesField
  path={at('fields')}
  label={t('shape.compare')}
  hint={message('shape.allByDefault')}
  names={columnNames(fields)}
/>
<SelectField
  path={at('keep')}
  label={t('shape.keepWhich')}
  fallback="first"
  options={[
    { value: 'first', label: t('shape.first') },
    { value: 'last', label: t('shape.last') }
  ]}
/>
