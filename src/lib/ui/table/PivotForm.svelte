<!-- @component Turns a view into a pivot, changes it, or turns it back. -->
<script lang="ts">
  import type { Heading } from '$lib/table/view/dataset';
  import { isNumeric } from '$lib/core/values/value';
  import type { Pivot } from '$lib/core/views/view';
  import { t } from '../preferences.svelte';
  import FieldSelect from './FieldSelect.svelte';
  import SkipUnknownBox from './SkipUnknownBox.svelte';

  const TOTALS: Required<Pivot>['total'][] = ['only', 'sum', 'average', 'min', 'max', 'count'];

  interface Props {
    fields: readonly Heading[];
    pivot?: Pivot;
    /** Only a cell's rows can hold unknown values. */
    inCell: boolean;
    onapply(pivot?: Pivot): void;
  }

  let { fields, pivot, inCell, onapply }: Props = $props();
  const first = (fits: (field: Heading) => boolean): string => (fields.find(fits) ?? fields[0])?.name ?? '';
  // svelte-ignore state_referenced_locally
  let draft = $state.raw<Pivot>(
    pivot ?? {
      rows: [first(({ type }) => type === 'date')],
      columns: first(({ type }) => type === 'reference' || type === 'text'),
      value: first(isNumeric)
    }
  );
  const change = (part: Partial<Pivot>): Pivot => (draft = { ...draft, ...part });
</script>

<div class="stack">
  {#each [...draft.rows, undefined] as field, at (at)}
    <FieldSelect
      label={t(at === 0 ? 'pivot.rows' : 'pivot.moreRows')}
      {fields}
      value={field}
      none={at > 0 ? '—' : undefined}
      onchange={(name) => change({ rows: draft.rows.toSpliced(at, 1, ...(name ? [name] : [])) })}
    />
  {/each}
  <FieldSelect label={t('pivot.columns')} {fields} value={draft.columns} onchange={(columns) => change({ columns })} />
  <FieldSelect label={t('pivot.value')} {fields} value={draft.value} onchange={(value) => change({ value })} />
  <FieldSelect
    label={t('pivot.total')}
    fields={TOTALS.map((name) => ({ name, label: t(`pivot.total.${name}`) }))}
    value={draft.total ?? 'only'}
    onchange={(total) => change({ total: total === 'only' ? undefined : (total as Pivot['total']) })}
  />
  {#if inCell}<SkipUnknownBox checked={draft.skipUnknown} onchange={(skipUnknown) => change({ skipUnknown })} />{/if}
  <div class="row">
    {#if pivot}<button type="button" class="button" onclick={() => onapply()}>{t('pivot.remove')}</button>{/if}
    <button type="button" class="button primary" onclick={() => onapply(draft)}>{t('registry.apply')}</button>
  </div>
</div>

<style>
  .stack {
    width: min(300px, 88vw);
    padding: 8px;
  }
  .row {
    justify-content: end;
  }
</style>
