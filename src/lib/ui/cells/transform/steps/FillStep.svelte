<script lang="ts">
  import { t } from '../../../preferences.svelte';
  import FormulaField from '../../fields/FormulaField.svelte';
  import NameField from '../../fields/NameField.svelte';
  import SelectField from '../../fields/SelectField.svelte';
  import TextField from '../../fields/TextField.svelte';
  import NamesField from '../NamesField.svelte';
  import SkipUnknown from './SkipUnknown.svelte';
  import { columnNames, type StepProps } from './step-props';

  let { at, fields }: StepProps = $props();
  const dates = $derived(columnNames(fields.filter(({ type }) => type === 'date')));
  const place = { fields: [], row: [], expects: { type: 'date' } } as const;
</script>

<SelectField path={at('date')} label={t('shape.date')} options={dates} />
<TextField path={at('limit')} label={t('shape.limit')} />
<NameField path={at('into')} label={t('shape.into')} placeholder={t('shape.sameField')} />
<NamesField path={at('by')} label={t('shape.series')} names={columnNames(fields)} />
<FormulaField wide path={at('from')} label={t('shape.from')} placeholder={t('shape.firstRow')} {place} />
<FormulaField wide path={at('to')} label={t('shape.to')} placeholder={t('shape.lastRow')} {place} />
<SkipUnknown {at} />
