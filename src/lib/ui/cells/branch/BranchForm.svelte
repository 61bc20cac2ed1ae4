<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import FormulaField from '../fields/FormulaField.svelte';
  import TargetField from '../fields/TargetField.svelte';
  import OrderedList from './OrderedList.svelte';

  let { cell, editor }: CellProps<'branch'> = $props();
  const cases = $derived(cell.cases ?? []);
  const nameOf = (_: unknown, index: number): string => t('branch.case', { number: index + 1 });
</script>

<div class="stack">
  <OrderedList items={cases} {nameOf} onchange={(items) => editor.set(['cases'], items)}>
    {#snippet children(item, index)}
      <FormulaField wide path={['cases', index, 'when']} label={nameOf(item, index)} place={{ expects: 'condition' }} />
      <TargetField path={['cases', index, 'next']} label={t('branch.goTo')} />
    {/snippet}
  </OrderedList>
  <div class="row">
    <button type="button" class="button" onclick={() => editor.set(['cases'], [...cases, { next: 'end' }])}>
      <Plus size={15} />{t('branch.add')}
    </button>
  </div>
</div>
