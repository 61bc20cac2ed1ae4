<!-- @component One cell: a heading with its state, what it does in sentences, and its kind's body. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Cell } from '$lib/engine/cells';
  import type { Notebook } from '$lib/engine/notebook';
  import type { RunStatus } from '$lib/engine/run-record';
  import type { Message } from '$lib/messages/message';
  import type { RunView } from '$lib/worker/runs';
  import Notice from '../common/Notice.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { duration } from '../display';
  import { t, words } from '../preferences.svelte';
  import type { Launcher } from '../runs/launcher.svelte';
  import StatusIcon from '../runs/StatusIcon.svelte';
  import { getWorkspace } from '../shell/workspace-context';
  import type { CellView } from './cell-view';
  import { sentencesOf } from './sentences';
  import { CELL_VIEWS } from './views';

  interface Props {
    cell: Cell;
    notebook: Notebook;
    run: RunView | undefined;
    launcher: Launcher;
    problem: Message | undefined;
  }

  let { cell, notebook, run, launcher, problem }: Props = $props();
  const workspace = getWorkspace();
  const { icon: Icon, body: Body } = $derived(CELL_VIEWS[cell.kind] as CellView<Cell['kind']>);
  const name = $derived(words(cell.name ?? cell.id));
  const sentences = $derived(sentencesOf(cell, notebook, (id) => workspace.tableName(id)));
  const preview = $derived(run?.previews[cell.id]);
  const totals = $derived(run?.record.cells[cell.id]);
  const error = $derived(problem ?? (run?.record.error?.cell === cell.id ? run.record.error.message : undefined));
  const status: RunStatus | undefined = $derived(
    error ? 'failed' : run?.active?.cell === cell.id ? 'running' : totals && 'succeeded'
  );
  let open = $state(true);
</script>

{#if cell.kind === 'note'}
  <Body {cell} {notebook} {launcher} />
{:else}
  <section aria-label={name} class={status}>
    <h2>
      <button aria-expanded={open} onclick={() => (open = !open)}>
        <span class={['chevron muted', { open }]}><ChevronRight size={14} /></span>
        <span class="kind" title={t(`kind.${cell.kind}`)}><Icon size={15} /></span>
        <span class="name">{name}</span>
        <span class="gist muted small">
          {#if !open && sentences.length > 0}<Sentence of={sentences[0]} />{/if}
        </span>
        {#if totals}
          <span class="facts muted small figures" title={t('page.times', { count: totals.times })}>
            {#if preview?.rows}<span>{t('log.rows', { count: preview.rows.count })}</span>{/if}
            {#if totals.times > 1}<span>×{words(totals.times)}</span>{/if}
            <span>{words(duration(totals.ms))}</span>
          </span>
        {/if}
        {#if status}<span class="state" role="img" aria-label={t(`run.${status}`)}><StatusIcon {status} /></span>{/if}
      </button>
    </h2>
    {#if open}
      <div class="body">
        <ul class="muted">
          {#each sentences as sentence, index (index)}<li><Sentence of={sentence} /></li>{/each}
        </ul>
        {#if error}<Notice of={error} />{/if}
        <Body {cell} {notebook} {launcher} {preview} {totals} />
      </div>
    {/if}
  </section>
{/if}

<style>
  section {
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .running {
    border-color: var(--accent);
  }
  .failed {
    border-color: var(--bad);
  }
  h2 {
    font-size: inherit;
    font-weight: inherit;
  }
  button {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    padding: 9px 14px 9px 10px;
    border-radius: var(--radius);
    text-align: left;
  }
  .chevron,
  .kind,
  .state {
    display: flex;
  }
  .chevron.open {
    rotate: 90deg;
  }
  .kind {
    padding: 4px;
    border-radius: 6px;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .name {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .gist {
    flex: 1 1 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .facts {
    display: flex;
    gap: 10px;
    white-space: nowrap;
  }
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 0 14px 12px 32px;
  }
  ul {
    display: grid;
    gap: 3px;
    padding: 0;
    font-size: 13px;
    list-style: none;
  }
  @media (max-width: 520px) {
    .body {
      padding-left: 12px;
    }
    .facts span:not(:first-child) {
      display: none;
    }
  }
</style>
