<!-- @component What a save would do with its present input, by outcome. -->
<script lang="ts">
  import type { RowOutcome } from '$lib/cells/save/upsert';
  import { describeCounts } from '$lib/core/types/table';
  import Notice from '../../common/Notice.svelte';
  import { engine, Query } from '../../engine.svelte';
  import { links } from '../../links';
  import { pageZone } from '../../page-zone.svelte';
  import { t, words } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import ExportMenu from '../../table/ExportMenu.svelte';
  import type { CellProps } from '../cell-view';
  import DiffTable from './DiffTable.svelte';
  import Pager from '../../common/Pager.svelte';

  const PAGE = 100;
  const USUAL: RowOutcome[] = ['new', 'changed', 'unchanged', 'rejected'];
  const RARE: RowOutcome[] = ['deleted', 'skipped', 'duplicate'];

  let { cell, editor }: CellProps<'save'> = $props();
  const workspace = getWorkspace();
  let asked = $state<RowOutcome>();
  let from = $state(0);
  const query = new Query(() => engine.call('saveDiff', editor.ref, asked, from, PAGE));
  const diff = $derived(query.value);
  const saved = $derived(editor.totals?.saved);
</script>

{#if saved && cell.table}
  <div class="row">
    <p class="small figures last">{t('diff.lastRun', { counts: describeCounts(saved) })}</p>
    <a class="button" href={links.table(workspace.id, cell.table)}>{t('diff.openTable')}</a>
    <ExportMenu of={{ workspace: workspace.id, table: cell.table, timeZone: pageZone() }} />
  </div>
{/if}
{#if query.error}
  <Notice of={query.error} />
{:else if diff}
  {const count = $derived(diff.counts[diff.outcome] ?? 0)}
  <div class="row">
    <span class="muted small">{t('diff.ifSaved')}</span>
    <div class="segmented" role="group" aria-label={t('diff.ifSaved')}>
      {#each [...USUAL, ...RARE.filter((outcome) => diff.counts[outcome])] as outcome (outcome)}
        <button
          type="button"
          class={[outcome, 'figures']}
          disabled={!diff.counts[outcome]}
          aria-pressed={outcome === diff.outcome && count > 0}
          onclick={() => ([asked, from] = [outcome, 0])}
        >
          {t(`diff.${outcome}`)} <b>{words(diff.counts[outcome] ?? 0)}</b>
        </button>
      {/each}
    </div>
    <Pager bind:from size={PAGE} {count} />
  </div>
  {#if count > 0}
    {#key `${diff.outcome} ${from}`}<DiffTable
        name={t(`diff.${diff.outcome}`)}
        columns={diff.columns}
        rows={diff.rows}
        maxHeight="216px"
      />{/key}
  {/if}
{/if}

<style>
  .last {
    flex: 1 1 240px;
  }
  .segmented {
    flex-wrap: wrap;
  }
  button:disabled {
    cursor: default;
  }
  button:disabled b {
    font-weight: inherit;
  }
  .new:enabled b {
    color: var(--good);
  }
  .changed:enabled b {
    color: var(--warn);
  }
  :is(.rejected, .deleted):enabled b {
    color: var(--bad);
  }
</style>
