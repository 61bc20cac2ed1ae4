<script lang="ts">
  import { links } from '../links';
  import { t, words } from '../preferences.svelte';
  import ExportCsv from '../table/ExportCsv.svelte';
  import type { CellProps } from './cell-view';

  let { cell, launcher, totals }: CellProps<'save'> = $props();
</script>

{#if totals?.saved}
  <dl>
    {#each ['new', 'changed', 'unchanged', 'duplicate'] as const as outcome (outcome)}
      <div class={totals.saved[outcome] > 0 ? outcome : 'muted'}>
        <dt class="muted small">{t(`output.${outcome}`)}</dt>
        <dd class="figures">{words(totals.saved[outcome])}</dd>
      </div>
    {/each}
  </dl>
{/if}
<div class="row">
  <ExportCsv table={cell.table} />
  <a href={links.table(launcher.workspace, cell.table)}>{t('table.open')}</a>
</div>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(120px, 1fr));
    gap: 8px;
  }
  dl div {
    padding: 7px 12px;
    border-radius: 6px;
    background: var(--panel);
  }
  dd {
    font-size: 20px;
    font-weight: 600;
    line-height: 1.3;
  }
  .new {
    color: var(--good);
  }
  .changed {
    color: var(--warn);
  }
  a {
    margin-left: 6px;
    font-size: 13px;
  }
</style>
