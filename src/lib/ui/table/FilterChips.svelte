<!-- @component A view's filters, and the button that adds one. Put it in a `.row`. -->
<script lang="ts">
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import X from '@lucide/svelte/icons/x';
  import type { Heading } from '$lib/table/view/dataset';
  import type { Filter, View } from '$lib/core/views/view';
  import type { RowSource } from '$lib/services/tables/row-source';
  import Popover from '../common/Popover.svelte';
  import { t } from '../preferences.svelte';
  import { filterWords } from './filter-words';
  import FilterForm from './FilterForm.svelte';
  import { withFilter } from './view-edits';

  interface Props {
    source: RowSource;
    fields: readonly Heading[];
    view: View;
    onchange(view: View): void;
  }

  let { source, fields, view, onchange }: Props = $props();
  const filters = $derived(view.filters ?? []);

  function put(index: number, filter?: Filter, close?: () => void): void {
    close?.();
    onchange(withFilter(view, index, filter));
  }
</script>

<Popover label={t('filter.add')} class="button">
  {#snippet trigger()}<ListFilter size={15} />{t('filter.add')}{/snippet}
  {#snippet children(close)}
    <FilterForm {source} {fields} onapply={(filter) => put(filters.length, filter, close)} />
  {/snippet}
</Popover>
{#each filters as filter, index (index)}
  {const text = $derived(filterWords(filter, fields))}
  <span class="chip">
    <Popover label={text} class="words">
      {#snippet trigger()}{text}{/snippet}
      {#snippet children(close)}
        <FilterForm {source} {fields} {filter} onapply={(changed) => put(index, changed, close)} />
      {/snippet}
    </Popover>
    <button type="button" aria-label={t('filter.remove', { filter: text })} onclick={() => put(index)}>
      <X size={13} />
    </button>
  </span>
{/each}

<style>
  .chip {
    display: inline-flex;
    max-width: min(100%, 360px);
    height: 28px;
    border-radius: 14px;
    background: var(--accent-soft);
    font-size: 12.5px;
  }
  .chip > :global(.words) {
    padding-left: 11px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 26px;
    color: var(--muted);
  }
</style>
