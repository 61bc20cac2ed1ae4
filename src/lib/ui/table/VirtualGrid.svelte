<!-- @component A grid of any number of rows. It draws those in sight, and asks for them through `onscroll`. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import type { View } from '$lib/core/views/view';
  import type { ViewWindow } from '$lib/services/tables/views';
  import { displayHeading } from '../display';
  import { pageZone } from '../page-zone.svelte';
  import { language } from '../preferences.svelte';
  import { ColumnFit } from './column-fit';
  import { cursorAt, movedCursor, selectedRange, type GridCursor, type GridPosition } from './cursor';
  import GridHeader from './GridHeader.svelte';
  import GridRows from './GridRows.svelte';
  import { drawnColumns, HEADER_HEIGHT, ROW_HEIGHT, Scrolling } from './scrolling';
  import { withColumn, withColumnMoved, withSortTurned } from './view-edits';

  interface Props {
    name: string;
    shown: ViewWindow;
    view: View;
    cursor?: GridCursor;
    maxHeight: string;
    onchange(view: View): void;
    onscroll(from: number, to: number): void;
    onpanel(field: string): void;
    oncommand(command: 'open' | 'copy' | 'delete'): void;
  }

  let { name, shown, view, cursor = $bindable(), maxHeight, onchange, onscroll, onpanel, oncommand }: Props = $props();
  const id = $props.id();
  const fitting = new ColumnFit();
  const phone = new MediaQuery('max-width: 520px');
  let grid: HTMLElement;
  let [scrollTop, scrollLeft, height, width] = $state([0, 0, 0, 0]);
  let pulled = $state.raw<{ field: string; width?: number }>();
  let selecting = false;

  const order = $derived(shown.all.map((column) => column.name));
  const extent = $derived({
    rows: shown.count,
    columns: shown.columns.length,
    page: Math.floor(height / ROW_HEIGHT) - 2
  });
  const scrolling = $derived(new Scrolling(shown.count, Math.max(0, height - HEADER_HEIGHT)));
  const { from, to, top } = $derived(scrolling.drawn(scrollTop));
  const fits = $derived(
    shown.columns.map((column, at) => {
      const icons = [view.sort, view.filters].filter((list) => list?.some(({ field }) => field === column.name));
      const heading = displayHeading(column, language(), pageZone());
      const fit = fitting.of(column, heading, icons.length, shown.rows, at, phone.current);
      const own = pulled?.field === column.name ? pulled : view.columns?.find(({ field }) => field === column.name);
      return { ...fit, width: own?.width ?? fit.width };
    })
  );
  const widths = $derived([
    String(shown.count).length * 8 + (phone.current ? 10 : 20),
    ...fits.map(({ width }) => width)
  ]);
  const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
  const focus = $derived(cursor?.focus);
  /** A pivot's first column stays in sight. */
  const pinned = $derived(view.pivot !== undefined && widths[0] + widths[1] < width / 2);
  const across = $derived(drawnColumns(widths.slice(1), scrollLeft, width, focus?.column));
  const focusDrawn = $derived(
    focus && focus.column < extent.columns && focus.row < to && (focus.row < 0 || focus.row >= from)
  );

  $effect(() => onscroll(from, to));

  export function toTop(): void {
    grid.scrollTop = scrollTop = 0;
  }

  function reveal({ row, column }: GridPosition): void {
    if (row >= 0) grid.scrollTop = scrollTop = scrolling.revealing(row, grid.scrollTop);
    const left = sum(widths.slice(0, column + 1));
    grid.scrollLeft = Math.min(
      left - sum(widths.slice(0, pinned ? 2 : 1)),
      Math.max(grid.scrollLeft, left + widths[column + 1] - grid.clientWidth)
    );
  }

  function keydown(event: KeyboardEvent): void {
    const act = actionOf(event);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  function actionOf(event: KeyboardEvent): (() => void) | undefined {
    const { key, altKey, shiftKey } = event;
    const now = cursor ?? cursorAt({ row: 0, column: 0 });
    const { row, column } = now.focus;
    const field = shown.columns[column]?.name;
    const side = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (field !== undefined && (key === 'ContextMenu' || (altKey && key === 'ArrowDown'))) return () => panel(column);
    if (field !== undefined && row < 0) {
      if (key === 'Enter' || key === ' ') return () => onchange(withSortTurned(view, field, shiftKey));
      if (side && shiftKey)
        return () => resize(field, Math.min(2000, Math.max(48, fits[column].width + 16 * side)), true);
    }
    if (key === 'Enter' && !shiftKey && !event.ctrlKey && !event.metaKey) return () => oncommand('open');
    if (key === 'Delete') return () => oncommand('delete');
    if (event.code === 'KeyC' && (event.ctrlKey || event.metaKey)) return () => oncommand('copy');
    const next = altKey ? undefined : movedCursor(now, event, extent);
    return next && (() => reveal((cursor = next).focus));
  }

  function point(event: PointerEvent, starting: boolean): void {
    // A finger that comes down may be about to scroll, so it selects only when it is lifted.
    if ((event.pointerType === 'touch') !== (event.type === 'pointerup')) return;
    const { row, column } = (event.target as HTMLElement).dataset;
    if (starting) selecting = row !== undefined && event.button === 0;
    if (!selecting || row === undefined || (!starting && event.buttons === 0)) return;
    const place = { row: Number(row), column: Number(column ?? 0) };
    const anchor = cursor && cursor.anchor.row >= 0 && (!starting || event.shiftKey) ? cursor.anchor : place;
    cursor = { focus: place, anchor: column === undefined ? { ...anchor, column: extent.columns - 1 } : anchor };
  }

  function resize(field: string, width: number | undefined, done: boolean): void {
    pulled = done ? undefined : { field, width };
    if (done) onchange(withColumn(view, order, field, { width }));
  }

  const panel = (column: number): void => onpanel(shown.columns[column].name);
</script>

<div
  bind:this={grid}
  bind:clientHeight={height}
  bind:clientWidth={width}
  role="grid"
  tabindex="0"
  aria-label={name}
  aria-rowcount={shown.count + 1}
  aria-colcount={extent.columns + 1}
  aria-multiselectable="true"
  aria-activedescendant={focus && focusDrawn ? `${id}-${focus.row}-${focus.column}` : undefined}
  class={['figures', { pinned, tight: phone.current }]}
  style:--gutter="{widths[0]}px"
  style:max-height={maxHeight}
  style:--columns={widths.map((width) => `${width}px`).join(' ')}
  style:--width="{sum(widths)}px"
  style:--row="{ROW_HEIGHT}px"
  style:--header="{HEADER_HEIGHT}px"
  onscroll={() => ({ scrollTop, scrollLeft } = grid)}
  onkeydown={keydown}
  onclick={() => grid.focus({ preventScroll: true })}
  onfocus={() =>
    grid.matches(':focus-visible') && (cursor ??= cursorAt({ row: Math.min(0, shown.count - 1), column: 0 }))}
  onpointerdown={(event) => point(event, true)}
  onpointerup={(event) => point(event, true)}
  onpointerover={(event) => point(event, false)}
  ondblclick={({ target }) => (target as HTMLElement).dataset.row && oncommand('open')}
>
  <GridHeader
    {id}
    {view}
    columns={shown.columns}
    focused={focus?.row === -1 ? focus.column : undefined}
    onsort={(field, adding) => onchange(withSortTurned(view, field, adding))}
    onmove={(field, target) => onchange(withColumnMoved(view, order, field, target))}
    onresize={resize}
    onpanel={panel}
  />
  {#if shown.count > 0}
    <div role="rowgroup" style:height="{scrolling.height}px">
      <div role="presentation" style:top="{top}px">
        <GridRows {id} {shown} {from} {to} {across} {fits} {focus} range={cursor && selectedRange(cursor, extent)} />
      </div>
    </div>
  {/if}
</div>

<style>
  [role='grid'] {
    --pad: 12px;
    overflow: auto;
    overflow-anchor: none;
    isolation: isolate;
    border: 1px solid var(--line);
    border-radius: 6px;
    font-size: 13px;
    user-select: none;
    cursor: default;
  }
  [role='grid'].tight {
    --pad: 6px;
  }
  [role='grid']:focus-visible {
    border-color: var(--accent);
    outline: none;
  }
  [role='grid'] > :global(*) {
    min-width: var(--width);
  }
  .pinned :global([role='row'] > :nth-child(2)) {
    position: sticky;
    left: var(--gutter);
    z-index: 1;
    /* So that a number that is partly under it is not taken for a whole one. */
    border-right: 1px solid var(--line-strong);
  }
  .pinned :global([role='row'] > :nth-child(2):not([aria-selected='true'])) {
    background: inherit;
  }
  [role='rowgroup'] {
    overflow: clip;
  }
  [role='presentation'] {
    position: relative;
  }
</style>
