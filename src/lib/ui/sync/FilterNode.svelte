<!-- @component A condition or a group of them, either of which may be negated. Null removes it. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { ComparisonOperator, RuleFilter, Operand } from '$lib/services/sync/rules/filter';
  import type { WireField } from '$lib/services/sync/protocol/protocol';
  import IconButton from '../common/IconButton.svelte';
  import { t } from '../preferences.svelte';
  import FilterNode from './FilterNode.svelte';
  import { firstCondition } from './item-form';
  import ValuePicker from './ValuePicker.svelte';

  const SIGNS = { '==': '=', '!=': '≠', '>': '>', '<': '<', '>=': '≥', '<=': '≤' };

  interface Props {
    filter: RuleFilter;
    fields: WireField[];
    top?: boolean;
    onchange(filter: RuleFilter | null): void;
  }

  let { filter, fields, top = false, onchange }: Props = $props();
  const { negated, inner } = $derived.by(() => {
    let [negated, inner] = [false, filter];
    while (inner[0] === 'not') [negated, inner] = [!negated, inner[1]];
    return { negated, inner };
  });
  const put = (next: RuleFilter | null, not = negated): void => onchange(next && not ? ['not', next] : next);
  const fieldIn = ([kind, name]: Operand): WireField | undefined =>
    fields.find((each) => kind === 'property' && each.name === name);
</script>

{#snippet negation()}
  <label class="check">
    <input type="checkbox" bind:checked={() => negated, (not) => put(inner, not)} />{t('sync.not')}
  </label>
{/snippet}

{#if inner[0] === 'and' || inner[0] === 'or'}
  {const [joiner, ...parts] = $derived(inner as ['and' | 'or', ...RuleFilter[]])}
  {const putParts = (next: RuleFilter[]): void => put(next.length > 0 ? [joiner, ...next] : null)}
  <div class={['stack', { nested: !top }]}>
    {#if !top || parts.length > 1}
      <div class="row">
        {#if !top}{@render negation()}{/if}
        <select aria-label={t('sync.joiner')} bind:value={() => joiner, (next) => put([next, ...parts])}>
          <option value="and">{t('sync.and')}</option>
          <option value="or">{t('sync.or')}</option>
        </select>
      </div>
    {/if}
    {#each parts as part, index (index)}
      <FilterNode
        filter={part}
        {fields}
        onchange={(next) => putParts(next ? parts.with(index, next) : parts.toSpliced(index, 1))}
      />
    {/each}
    <div class="row">
      <button type="button" class="button quiet small" onclick={() => putParts([...parts, firstCondition(fields)])}>
        + {t('sync.condition')}
      </button>
      <button
        type="button"
        class="button quiet small"
        onclick={() => putParts([...parts, [joiner === 'and' ? 'or' : 'and', firstCondition(fields)]])}
      >
        + {t('sync.group')}
      </button>
    </div>
  </div>
{:else}
  {const [operator, left, right = ['const', ''] as Operand] = $derived(
    inner as [ComparisonOperator | 'isNull', Operand, Operand?]
  )}
  {const putCondition = (sign: ComparisonOperator | 'isNull', a: Operand, b: Operand): void =>
    put(sign === 'isNull' ? [sign, a] : [sign, a, b])}
  <div class="row">
    {@render negation()}
    <ValuePicker
      label={t('sync.field')}
      value={left}
      {fields}
      like={fieldIn(right)}
      onchange={(next) => putCondition(operator, next as Operand, right)}
    />
    <select aria-label={t('sync.operator')} bind:value={() => operator, (next) => putCondition(next, left, right)}>
      {#each Object.entries(SIGNS) as [value, sign] (value)}<option {value}>{sign}</option>{/each}
      <option value="isNull">{t('sync.isNull')}</option>
    </select>
    {#if operator !== 'isNull'}
      <ValuePicker
        label={t('sync.comparedWith')}
        value={right}
        {fields}
        like={fieldIn(left)}
        onchange={(next) => putCondition(operator, left, next as Operand)}
      />
    {/if}
    <IconButton icon={X} label={t('sync.removeCondition')} onclick={() => onchange(null)} />
  </div>
{/if}

<style>
  .stack {
    gap: 6px;
  }
  .nested {
    padding-left: 12px;
    border-left: 2px solid var(--line);
  }
</style>
