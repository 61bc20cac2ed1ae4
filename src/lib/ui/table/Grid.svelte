<script lang="ts">
  import type { Label } from '$lib/messages/message';
  import { isNumeric, type Column, type Row } from '$lib/core/values/value';
  import { withZone } from '$lib/core/time/zone-text';
  import { displayCell, displayType } from '../display';
  import { pageZone } from '../page-zone.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import RowScroller from './RowScroller.svelte';

  interface Props {
    name: string;
    columns: readonly (Column & { label?: Label })[];
    rows: readonly Row[];
    /** How many rows come before the first one shown. */
    offset?: number;
    maxHeight: string;
  }

  let { name, columns, rows, offset = 0, maxHeight }: Props = $props();
  const workspace = getWorkspace();
  const remarkOn = (column: Props['columns'][number]): string =>
    column.label ? column.name : words(displayType(column, (id) => workspace.tableName(id)));
</script>

<RowScroller {name} {rows} {maxHeight}>
  {#snippet children(drawn)}
    <table class="figures">
      <thead>
        <tr>
          <td class="place"></td>
          {#each columns as column (column.name)}
            <th scope="col" class={{ number: isNumeric(column) }}>
              {words(column.label ?? column.name)}
              <span>{column.type === 'datetime' ? withZone(remarkOn(column), pageZone()) : remarkOn(column)}</span>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each drawn as row, index (index)}
          <tr>
            <td class="place">{offset + index + 1}</td>
            {#each columns as column, at (column.name)}
              <td class={{ number: isNumeric(column), empty: row[at] === null }}>
                {displayCell(row[at], column, language(), pageZone())}
              </td>
            {/each}
          </tr>
        {:else}
          <tr><td></td><td colspan={columns.length} class="muted">{t('table.noRows')}</td></tr>
        {/each}
      </tbody>
    </table>
  {/snippet}
</RowScroller>

<style>
  table {
    width: 100%;
    border-spacing: 0;
    font-size: 13px;
  }
  th,
  td {
    padding: 3px 12px;
    text-align: left;
    white-space: nowrap;
  }
  thead tr > * {
    position: sticky;
    top: 0;
    padding-block: 5px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
    font-weight: 550;
    line-height: 1.3;
  }
  th span {
    display: block;
    color: var(--muted);
    font-size: 11px;
    font-weight: 400;
  }
  tbody tr + tr td {
    border-top: 1px solid color-mix(in srgb, var(--line) 55%, transparent);
  }
  tbody tr:hover {
    background: var(--panel);
  }
  .number,
  .place {
    text-align: right;
  }
  .place {
    width: 1%;
    padding-right: 4px;
    color: var(--muted);
    font-size: 11px;
  }
  .empty::after {
    color: var(--line-strong);
    content: '—' / '';
  }
</style>
