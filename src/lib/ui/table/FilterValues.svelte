<!-- @component The values that a filter keeps or leaves out, ticked from those that the column has. -->
<script lang="ts">
  import type { Heading } from '$lib/table/view/dataset';
  import type { Value } from '$lib/core/values/value';
  import type { Filter } from '$lib/core/views/view';
  import type { RowSource } from '$lib/services/tables/row-source';
  import { displayValue } from '../display';
  import { engine, Query } from '../engine.svelte';
  import { pageZone } from '../page-zone.svelte';
  import { language, t, words } from '../preferences.svelte';

  let { source, heading, filter = $bindable() }: { source: RowSource; heading: Heading; filter: Filter } = $props();
  const typed = $derived(heading.type === 'text' || heading.type === 'reference');
  let sought = $state('');
  let leaving = $state(filter.noneOf !== undefined && filter.oneOf === undefined);
  let list: HTMLElement;
  /** The list is one Tab stop, at this value. */
  let current = $state(0);
  const field = $derived(heading.name);
  const summary = new Query(() =>
    engine.call('columnSummary', source, { filters: sought ? [{ field, contains: sought }] : [] }, field)
  );
  const ticked = $derived((leaving ? filter.noneOf : filter.oneOf) ?? []);
  const values = $derived.by((): [Value, number][] => {
    const found = summary.value?.values ?? [];
    const extra = [...ticked, ...(sought && found.length === 0 ? [sought] : [])];
    const absent = [...new Set(extra)].filter((text) => !found.some(([value]) => String(value) === text));
    const listed = found.toSorted((a, b) => String(a[0]).localeCompare(String(b[0]), language(), { numeric: true }));
    return [...absent.map((text): [Value, number] => [text, 0]), ...listed];
  });

  function keep(texts: string[], out = leaving): void {
    const list = texts.length > 0 ? texts : undefined;
    filter = { ...filter, oneOf: out ? undefined : list, noneOf: out ? list : undefined };
    leaving = out;
  }

  function move(event: KeyboardEvent, from: number): void {
    const to = { ArrowDown: from + 1, ArrowUp: from - 1, Home: 0, End: values.length - 1 }[event.key];
    if (to !== undefined) focusValue(event, to);
  }

  /** What is sought is not yet a filter, so Enter goes on to tick it. */
  function leaveSearch(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown' || (event.key === 'Enter' && sought)) focusValue(event, 0);
  }

  function focusValue(event: KeyboardEvent, at: number): void {
    event.preventDefault();
    list.querySelectorAll('input')[at]?.focus();
  }
</script>

<div class="row">
  {#if typed}
    <input
      type="search"
      aria-label={t('filter.find')}
      placeholder={t('filter.find')}
      onkeydown={leaveSearch}
      bind:value={sought}
    />
  {/if}
  <div class="segmented" role="group" aria-label={t('filter.values')}>
    <button type="button" aria-pressed={!leaving} onclick={() => keep(ticked, false)}>{t('filter.only')}</button>
    <button type="button" aria-pressed={leaving} onclick={() => keep(ticked, true)}>{t('filter.except')}</button>
  </div>
</div>
<div bind:this={list} class="values" role="group" aria-label={t('filter.values')}>
  {#each values as [value, count], at (String(value))}
    {const text = $derived(String(value))}
    <label class="check">
      <input
        type="checkbox"
        tabindex={at === Math.min(current, values.length - 1) ? 0 : -1}
        onfocus={() => (current = at)}
        onkeydown={(event) => move(event, at)}
        bind:checked={
          () => ticked.includes(text), (on) => keep(on ? [...ticked, text] : ticked.filter((each) => each !== text))
        }
      />
      <span>{displayValue(value, heading, language(), pageZone())}</span>
      {#if count > 0}<span class="muted small figures" aria-hidden="true">{words(count)}</span>{/if}
    </label>
  {:else}
    <p class="muted small">{t(summary.settled ? 'filter.noValues' : 'app.loading')}</p>
  {/each}
</div>

<style>
  input[type='search'] {
    flex: 1;
    width: 90px;
  }
  .values {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
    max-height: 170px;
    padding: 6px 9px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
  }
  span:not(.muted) {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
