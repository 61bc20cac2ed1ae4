<script lang="ts">
  import type { RuleFilter } from '$lib/services/sync/rules/filter';
  import type { WireField } from '$lib/services/sync/protocol/protocol';
  import { t } from '../preferences.svelte';
  import FilterNode from './FilterNode.svelte';
  import { firstCondition } from './item-form';

  interface Props {
    label: string;
    filter: RuleFilter | null;
    fields: WireField[];
    onchange(filter: RuleFilter | null): void;
  }

  let { label, filter, fields, onchange }: Props = $props();
</script>

<div class="stack" role="group" aria-label={label}>
  <div class="row">
    <strong class="small">{label}</strong>
    {#if !filter}
      <span class="muted small">{t('sync.allRows')}</span>
      <button type="button" class="button quiet small" onclick={() => onchange(firstCondition(fields))}>
        + {t('sync.condition')}
      </button>
    {/if}
  </div>
  {#if filter}
    {const grouped = $derived(filter[0] === 'and' || filter[0] === 'or')}
    <FilterNode filter={grouped ? filter : ['and', filter]} {fields} top {onchange} />
  {/if}
</div>
