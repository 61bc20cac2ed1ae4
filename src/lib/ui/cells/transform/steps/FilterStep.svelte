<script lang="ts">
  import { t } from '../../../preferences.svelte';
  import FormulaField from '../../fields/FormulaField.svelte';
  import type { StepProps } from './step-props';

  let { at, place }: StepProps = $props();
</script>

<FormulaField wide path={at('where')} label={t('shape.where')} place={{ ...place, expects: 'condition' }} />
