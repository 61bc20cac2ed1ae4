<!-- @component A view of some rows, live, with what can be done to the selected ones. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { untrack, type Snippet } from 'svelte';
  import { fail, LoadbookError } from '$lib/core/error';
  import type { RowId } from '$lib/core/types/table';
  import type { View } from '$lib/core/views/view';
  import type { RowSource } from '$lib/services/tables/row-source';
  import type { CellRange } from '$lib/services/tables/views';
  import { Attempt } from '../common/attempt.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import { locale, t } from '../preferences.svelte';
  import ColumnDialog from './ColumnDialog.svelte';
  import { selectedRange, type GridCursor, type GridPosition } from './cursor';
  import VirtualGrid from './VirtualGrid.svelte';

  /** Rows are fetched in whole blocks, with one to spare at each end. */
  const BLOCK = 50;

  interface Props {
    name: string;
    source: RowSource;
    view: View;
    maxHeight: string;
    warn?: string;
    onchange(view: View): void;
    onopen?(id: RowId): void;
    ondelete?(rows: CellRange['rows']): void;
    /** Stands in for the grid when the source has no rows. */
    empty?: Snippet;
    /** At the end of the line below the grid. */
    actions?: Snippet;
  }

  let { name, source, view, maxHeight, warn, onchange, onopen, ondelete, empty, actions }: Props = $props();
  let grid = $state<VirtualGrid>();
  let [from, to] = $state([0, 2 * BLOCK]);
  let cursor = $state.raw<GridCursor>();
  let inspected = $state<string>();
  let copied = $state.raw<CellRange>();
  const copying = new Attempt();
  const query = new Query(() => engine.call('viewWindow', source, view, from, to, warn), { live: true });
  const shown = $derived(query.value);
  const range = $derived(
    cursor && shown && selectedRange(cursor, { rows: shown.count, columns: shown.columns.length })
  );
  const rowsChosen = $derived(JSON.stringify([view.filters, view.search, view.sort, view.pivot]));
  const column = $derived(shown?.all.find((each) => each.name === inspected));

  // Other rows take the places of the selected ones, so the selection goes.
  $effect(() => {
    void rowsChosen;
    untrack(() => {
      if (cursor?.focus.row !== -1) cursor = undefined;
      grid?.toTop();
    });
  });

  /** The top left of the selected cells. */
  export function selectionStart(): GridPosition | undefined {
    return range && { row: range.rows[0], column: range.columns[0] };
  }

  function fetchRows(first: number, last: number): void {
    from = Math.max(0, Math.floor(first / BLOCK) - 1) * BLOCK;
    to = (Math.ceil(last / BLOCK) + 1) * BLOCK;
  }

  function command(what: 'open' | 'copy' | 'delete'): void {
    if (!range || !shown || !cursor) return;
    const id: RowId | undefined = shown.ids[cursor.focus.row - shown.from];
    if (what === 'copy') void copy(range);
    else if (what === 'delete') ondelete?.(range.rows);
    else if (id !== undefined) onopen?.(id);
  }

  /** The clipboard is given promises, so that the write still counts as the user's own act. */
  async function copy(cells: CellRange): Promise<void> {
    const texts = engine.call('copyCells', source, view, cells, locale());
    const part = async (kind: 'plain' | 'html'): Promise<Blob> =>
      new Blob([(await texts)[kind]], { type: `text/${kind}` });
    const item = new ClipboardItem({ 'text/plain': part('plain'), 'text/html': part('html') });
    const written = Promise.all([texts, navigator.clipboard.write([item])]).catch((error) =>
      error instanceof LoadbookError ? Promise.reject(error) : fail('registry.noClipboard')
    );
    if (await copying.run(() => written)) copied = cells;
  }
</script>

<div class="view">
  {#if query.error}
    <Notice of={query.error} />
  {:else if !shown}
    <p class="muted">{t('app.loading')}</p>
  {:else if shown.total === 0 && empty}
    {@render empty()}
  {:else}
    <VirtualGrid
      bind:this={grid}
      bind:cursor
      {name}
      {shown}
      {view}
      {maxHeight}
      {onchange}
      onscroll={fetchRows}
      onpanel={(field) => (inspected = field)}
      oncommand={command}
    />
    <div class="row small below">
      <span class="muted figures" role="status">
        {#if shown.count === shown.total || (view.pivot && shown.count > 0)}
          {t('log.rows', { count: shown.count })}
        {:else}
          {t(shown.count === 0 ? 'registry.noMatch' : 'registry.matching', { count: shown.count, total: shown.total })}
        {/if}
        {#if range}· {t(copied === range ? 'registry.copied' : 'registry.selected', {
            count: range.rows[1] - range.rows[0]
          })}{/if}
      </span>
      {#if range}
        <button type="button" class="button quiet" onclick={() => command('copy')}>
          <Copy size={14} />{t('registry.copy')}
        </button>
        {#if onopen && range.rows[1] - range.rows[0] === 1}
          <button type="button" class="button quiet" onclick={() => command('open')}>
            <Pencil size={14} />{t('registry.open')}
          </button>
        {/if}
        {#if ondelete}
          <button type="button" class="button quiet" onclick={() => command('delete')}>
            <Trash2 size={14} />{t('app.delete')}
          </button>
        {/if}
      {/if}
      <span class="gap"></span>
      {@render actions?.()}
    </div>
    {#if copying.error}<Notice of={copying.error} />{/if}
  {/if}
</div>
{#if column && shown}
  <ColumnDialog
    {source}
    {view}
    {column}
    order={shown.all.map((each) => each.name)}
    {onchange}
    onclose={() => (inspected = undefined)}
  />
{/if}

<style>
  .view {
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
    min-height: 0;
  }
  .below {
    flex: none;
    gap: 0 6px;
    min-height: 30px;
  }
  .gap {
    flex: 1;
  }
</style>
