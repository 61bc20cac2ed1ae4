<script lang="ts">
  import { t } from '../../../preferences.svelte';
  import FormulaField from '../../fields/FormulaField.svelte';
  import NameField from '../../fields/NameField.svelte';
  import { columnNames, type StepProps } from './step-props';

  let { at, fields, place }: StepProps = $props();
</script>

<NameField path={at('field')} label={t('shape.newField')} suggestions={columnNames(fields)} />
<FormulaField wide path={at('value')} label={t('shape.value')} {place} />
