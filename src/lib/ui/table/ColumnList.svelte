<!-- @component Shows, hides, renames and reorders a view's columns. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { tick } from 'svelte';
  import { arranged, type ViewColumn } from '$lib/table/view/columns';
  import type { View } from '$lib/core/views/view';
  import type { RowSource } from '$lib/services/tables/row-source';
  import Loaded from '../common/Loaded.svelte';
  import { onEnter } from '../common/on-enter';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { withColumn, withColumnMoved } from './view-edits';

  let { source, view, onchange }: { source: RowSource; view: View; onchange(view: View): void } = $props();
  const plain = new Query(() => engine.call('viewWindow', source, { ...view, columns: [] }, 0, 0));
  const headings = $derived(plain.value?.all ?? []);
  const columns = $derived(arranged(headings, view));
  const order = $derived(columns.map(({ name }) => name));
  const ownName = ({ name }: ViewColumn): string => words(headings.find((each) => each.name === name)?.label ?? name);

  function rename(column: ViewColumn, text: string): void {
    if (text === words(column.label ?? column.name)) return;
    const name = text.trim() === ownName(column) ? undefined : text.trim();
    onchange(withColumn(view, order, column.name, { name }));
  }

  async function move(button: HTMLElement, at: number, by: number): Promise<void> {
    if (order[at + by] !== undefined) onchange(withColumnMoved(view, order, order[at], order[at + by]));
    await tick();
    button.focus();
  }

  const showAll = (on: boolean): void =>
    onchange(
      order.slice(on ? 0 : 1).reduce((next, name) => withColumn(next, order, name, { hidden: !on || undefined }), view)
    );
</script>

<Loaded query={plain} />
<ul>
  {#each columns as column, at (column.name)}
    {const name = $derived(ownName(column))}
    <li>
      <input
        type="checkbox"
        aria-label={t('registry.showColumn', { name })}
        bind:checked={
          () => !column.hidden, (on) => onchange(withColumn(view, order, column.name, { hidden: !on || undefined }))
        }
      />
      <input
        aria-label={t('registry.nameOf', { name })}
        placeholder={name}
        value={words(column.label ?? column.name)}
        onchange={({ currentTarget }) => rename(column, currentTarget.value)}
        onkeydown={onEnter(({ value }) => rename(column, value))}
      />
      {#each [-1, 1] as by (by)}
        <button
          type="button"
          class="button quiet"
          aria-label={t(by < 0 ? 'registry.moveEarlier' : 'registry.moveLater', { name })}
          aria-disabled={order[at + by] === undefined}
          onclick={({ currentTarget }) => move(currentTarget, at, by)}
        >
          {#if by < 0}<ArrowUp size={14} />{:else}<ArrowDown size={14} />{/if}
        </button>
      {/each}
    </li>
  {/each}
</ul>
<div class="row small">
  <button type="button" class="button quiet" disabled={!plain.value} onclick={() => showAll(true)}>
    {t('registry.showAll')}
  </button>
  <button type="button" class="button quiet" disabled={!plain.value} onclick={() => showAll(false)}>
    {t('registry.hideRest')}
  </button>
</div>

<style>
  ul {
    display: grid;
    gap: 2px;
    width: min(330px, 88vw);
    max-height: 50dvh;
    padding: 4px 2px 4px 8px;
    overflow: auto;
  }
  li {
    display: grid;
    grid-template-columns: 22px minmax(0, 1fr) auto auto;
    align-items: center;
  }
  li input:not([type]) {
    min-height: 30px;
    border-color: var(--line);
  }
</style>
