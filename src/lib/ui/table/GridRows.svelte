<!-- @component The rows of the grid that are in sight. One that has not come from the worker yet is blank. -->
<script lang="ts">
  import { isNumeric, type Value } from '$lib/core/values/value';
  import type { CellRange, ViewWindow } from '$lib/services/tables/views';
  import { displayCell } from '../display';
  import { pageZone } from '../page-zone.svelte';
  import { language } from '../preferences.svelte';
  import { placesOf, type ColumnSize } from './column-fit';
  import { isBetween, type GridPosition } from './cursor';

  interface Props {
    id: string;
    shown: ViewWindow;
    from: number;
    to: number;
    /** The indexes of the columns to draw. */
    across: number[];
    fits: ColumnSize[];
    range?: CellRange;
    focus?: GridPosition;
  }

  let { id, shown, from, to, across, fits, range, focus }: Props = $props();
  const indexes = $derived(Array.from({ length: to - from }, (_, at) => from + at));

  /** Room for the places that this number lacks, so that the decimal marks line up with no digit added. */
  function indent(value: Value, { places }: ColumnSize): string | undefined {
    const own = placesOf(String(value));
    return own < places ? `calc(var(--pad) + ${places - own + (own === 0 ? 0.42 : 0)} * var(--digit))` : undefined;
  }

  const trendOf = (value: Value): string | undefined =>
    value === null || value === '0' ? undefined : String(value).startsWith('-') ? 'fall' : 'rise';
</script>

{#each indexes as index (index)}
  {const row = $derived(shown.rows[index - shown.from])}
  {const chosen = $derived(range && isBetween(index, range.rows) ? range : undefined)}
  <div role="row" aria-rowindex={index + 2} class={{ marked: shown.marked[index - shown.from], chosen }}>
    <div role="rowheader" data-row={index}>{index + 1}</div>
    {#each across as at (at)}
      {const column = $derived(shown.columns[at])}
      {const value = $derived(row?.[at] ?? null)}
      {const text = $derived(displayCell(value, column, language(), pageZone()))}
      {const trend = $derived(column.trend && isNumeric(column) && trendOf(value))}
      <div
        role="gridcell"
        id="{id}-{index}-{at}"
        data-row={index}
        data-column={at}
        aria-colindex={at + 2}
        style:grid-column={at + 2}
        aria-selected={chosen !== undefined && isBetween(at, chosen.columns)}
        title={text.length * 8 + 24 > fits[at].width ? text : undefined}
        class={[
          trend,
          {
            number: isNumeric(column),
            blank: row && value === null,
            focused: focus?.row === index && focus.column === at
          }
        ]}
        style:padding-right={fits[at].places > 0 ? indent(value, fits[at]) : undefined}
      >
        {trend === 'rise' ? '+' : ''}{text}
      </div>
    {/each}
  </div>
{/each}

<style>
  [role='row'] {
    --digit: 0.648em;
    display: grid;
    grid-template-columns: var(--columns);
    height: var(--row);
    border-bottom: 1px solid color-mix(in srgb, var(--line) 55%, transparent);
    background: var(--page);
    line-height: calc(var(--row) - 1px);
  }
  [role='row']:hover {
    background: var(--panel);
  }
  [role='row'].marked {
    background: var(--warn-soft);
  }
  [role='rowheader'] {
    position: sticky;
    left: 0;
    padding-right: 6px;
    background: inherit;
    color: var(--muted);
    font-size: 11px;
    text-align: right;
  }
  .chosen [role='rowheader'] {
    color: var(--accent);
    font-weight: 600;
  }
  [role='gridcell'] {
    padding: 0 var(--pad);
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  [aria-selected='true'] {
    background: var(--accent-soft);
  }
  :global([role='grid']:focus) .focused {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  .number {
    text-align: right;
  }
  .blank::after {
    color: var(--line-strong);
    content: '—' / '';
  }
  .rise {
    color: var(--good);
  }
  .fall {
    color: var(--bad);
  }
</style>
