<!-- @component When a kept variable's new value is stored. Only a number is left undecided, as it may be either. -->
<script lang="ts">
  import { isNumeric, type ScalarType } from '$lib/model/value';
  import Field from '../../common/Field.svelte';
  import { t } from '../../preferences.svelte';

  interface Props {
    variable: { type?: ScalarType; counter?: boolean };
    onchange(counter: boolean): void;
  }

  let { variable, onchange }: Props = $props();
  const counter = $derived(variable.counter ?? (isNumeric({ type: variable.type ?? 'text' }) ? undefined : false));
</script>

<Field label={t('variable.when')}>
  {#snippet children(control)}
    <select {...control} bind:value={() => counter, (chosen) => onchange(Boolean(chosen))}>
      {#if counter === undefined}<option value={undefined} disabled>{t('app.choose')}</option>{/if}
      <option value={false}>{t('variable.mark')}</option>
      <option value={true}>{t('variable.counter')}</option>
    </select>
  {/snippet}
</Field>
