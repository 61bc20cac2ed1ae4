<!-- @component When a kept variable's new value is stored. Only a number is left undecided, as it may be either. -->
<script lang="ts">
  import { isNumeric, type ScalarType } from '$lib/core/values/value';
  import Field from '../../common/Field.svelte';
  import { t } from '../../preferences.svelte';

  interface Props {
    variable: { type?: ScalarType; counter?: boolean };
    onchange(counter: boolean): void;
  }

  let { variable, onchange }: Props = $props();
  const undecided = $derived(variable.counter === undefined && isNumeric({ type: variable.type ?? 'text' }));
  const choice = $derived(undecided ? '' : variable.counter ? 'counter' : 'mark');
</script>

<Field label={t('variable.when')}>
  {#snippet children(control)}
    <select {...control} value={choice} onchange={({ currentTarget }) => onchange(currentTarget.value === 'counter')}>
      {#if undecided}<option value="" disabled>{t('app.choose')}</option>{/if}
      <option value="mark">{t('variable.mark')}</option>
      <option value="counter">{t('variable.counter')}</option>
    </select>
  {/snippet}
</Field>
