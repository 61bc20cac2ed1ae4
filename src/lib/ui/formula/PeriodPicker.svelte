<script lang="ts">
  import type { FormulaPlace } from '$lib/formula/place';
  import Field from '../common/Field.svelte';
  import { t, words } from '../preferences.svelte';
  import Insertion from './Insertion.svelte';
  import { periodName, valuesOfType } from './suggestions';

  interface Props {
    place: FormulaPlace;
    periods: readonly string[];
    oninsert(text: string): void;
  }

  let { place, periods, oninsert }: Props = $props();
  const times = $derived([...valuesOfType(place, ['datetime']), 'now()']);
  const starts = $derived([...valuesOfType(place, ['date']), 'today()', ...times]);
  let start = $derived(starts[0]);
  let chosen = $state('day');
  let amount = $state<number | null>(1);
  const fitting = $derived(times.includes(start) ? periods : periods.slice(periods.indexOf('day')));
  const period = $derived(fitting.includes(chosen) ? chosen : 'day');
</script>

<div class="parts">
  <Field label={t('palette.start')}>
    {#snippet children(control)}
      <select {...control} bind:value={start}>
        {#each starts as each (each)}<option>{each}</option>{/each}
      </select>
    {/snippet}
  </Field>
  <Field label={t('palette.amount')}>
    {#snippet children(control)}<input {...control} type="number" step="1" bind:value={amount} />{/snippet}
  </Field>
  <Field label={t('palette.period')}>
    {#snippet children(control)}
      <select {...control} bind:value={() => period, (value) => (chosen = value)}>
        {#each fitting as each (each)}<option value={each}>{words(periodName(each))}</option>{/each}
      </select>
    {/snippet}
  </Field>
</div>
<Insertion text={`plusPeriod("${period}", ${start}, ${Math.trunc(amount ?? 0)})`} {oninsert} />

<style>
  .parts {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 76px 110px;
    gap: 8px;
  }
</style>
