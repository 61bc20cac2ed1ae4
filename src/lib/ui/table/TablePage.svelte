<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ChevronsLeft from '@lucide/svelte/icons/chevrons-left';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import Plus from '@lucide/svelte/icons/plus';
  import Loaded from '../common/Loaded.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../shell/workspace-context';
  import AddRow from './AddRow.svelte';
  import ExportCsv from './ExportCsv.svelte';
  import Grid from './Grid.svelte';

  const PAGE_ROWS = 100;

  let { table }: { table: string } = $props();
  const workspace = getWorkspace();
  let start = $state(0);
  let adding = $state(false);
  const shown = new Query(() => engine.call('tableWindow', workspace.id, table, start, PAGE_ROWS), { live: true });
</script>

<svelte:head><title>{words(workspace.tableName(table))} · Loadbook</title></svelte:head>

{#snippet turn(to: number, label: string, Icon: typeof Plus)}
  <button class="button quiet" aria-label={label} title={label} disabled={to === start} onclick={() => (start = to)}>
    <Icon size={16} />
  </button>
{/snippet}

<div class="page">
  <Loaded query={shown}>
    {#snippet children({ type, count, from, rows })}
      {const last = $derived(Math.floor((count - 1) / PAGE_ROWS) * PAGE_ROWS)}
      {const order = $derived(
        type.order.map((id) => words(type.attributes.find(({ name }) => name === id)?.label ?? id))
      )}
      <header class="row">
        <div>
          <h1>{words(type.label)}</h1>
          <p class="muted small">
            <code>{type.id}</code> · {t('log.rows', { count })}
            {#if order.length > 0}· {t('table.order', { attributes: order.join(', ') })}{/if}
          </p>
        </div>
        <button class="button" onclick={() => (adding = true)}><Plus size={15} />{t('table.add')}</button>
        <ExportCsv {table} />
      </header>
      {#if count === 0}
        <div class="empty">
          <strong>{t('table.empty')}</strong>
          <p class="muted">{t('table.emptyText')}</p>
        </div>
      {:else}
        {#key from}
          <Grid
            name={words(type.label)}
            columns={type.attributes}
            {rows}
            offset={from}
            maxHeight="calc(100dvh - 220px)"
          />
        {/key}
        {#if count > PAGE_ROWS}
          <footer class="row">
            <span class="muted small figures">
              {t('table.range', { from: from + 1, to: from + rows.length, count })}
            </span>
            {@render turn(0, t('table.first'), ChevronsLeft)}
            {@render turn(Math.max(0, start - PAGE_ROWS), t('table.previous'), ChevronLeft)}
            {@render turn(Math.min(last, start + PAGE_ROWS), t('table.next'), ChevronRight)}
            {@render turn(last, t('table.last'), ChevronsRight)}
          </footer>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</div>
{#if adding}<AddRow {table} onclose={() => (adding = false)} />{/if}

<style>
  .page {
    max-width: 1200px;
    padding-bottom: 16px;
  }
  header > div {
    display: grid;
    gap: 4px;
    margin-right: auto;
  }
  footer {
    justify-content: end;
    gap: 2px;
    margin-top: -8px;
  }
  footer span {
    margin-right: 8px;
  }
  .empty {
    padding: 56px 20px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    text-align: center;
  }
</style>
