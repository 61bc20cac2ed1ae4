<!-- @component The rows that one cell set aside in one run. Its buttons act on those ticked, or else on all. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import { message } from '$lib/messages/message';
  import type { RejectedChoice, RejectedState } from '$lib/store/repositories/rejected';
  import type { RejectedGroup, RejectedWindow } from '$lib/services/history/rejected';
  import DiffTable from '../cells/save/DiffTable.svelte';
  import Pager from '../common/Pager.svelte';
  import Confirm from '../common/Confirm.svelte';
  import IconButton from '../common/IconButton.svelte';
  import Loaded from '../common/Loaded.svelte';
  import { displayDates } from '../display';
  import { engine, Query } from '../engine.svelte';
  import { links } from '../links';
  import { language, t, words } from '../preferences.svelte';
  import { moment } from '../times';
  import { getWorkspace } from '../workspace-context';
  import ExportMenu from '../table/ExportMenu.svelte';
  import CorrectDialog from './CorrectDialog.svelte';

  interface Props {
    group: RejectedGroup;
    state: RejectedState;
    busy: boolean;
    onreplay(choice: RejectedChoice): void;
  }

  const PAGE = 50;

  let { group, state: shown, busy, onreplay }: Props = $props();
  const workspace = getWorkspace();
  let from = $state(0);
  let ticked = $state<string[]>([]);
  let discarding = $state(false);
  let correcting = $state.raw<RejectedWindow['rows'][number]>();
  const all = $derived({ run: group.run, notebook: group.notebook, cell: group.cell });
  const query = new Query(() => engine.call('rejectedWindow', workspace.id, all, shown, from, PAGE));
  const count = $derived(ticked.length || group.counts[shown]);
  const name = $derived(`${words(group.notebookName)} › ${words(group.cellName)}`);
  const turns = $derived(new Set(query.value?.rows.map(({ parameters }) => parameters)));

  const choice = (): RejectedChoice => (ticked.length > 0 ? { ...all, ids: [...ticked] } : all);

  function replay(): void {
    onreplay(choice());
    ticked = [];
  }

  async function discard(): Promise<void> {
    await engine.call('discardRows', workspace.id, choice());
    ticked = [];
  }
</script>

{#snippet lead(index: number)}
  {const row = $derived(query.value!.rows[index])}
  <div class="lead">
    <input type="checkbox" aria-label={t('rejected.tick', { number: row.number })} value={row.id} bind:group={ticked} />
    <IconButton
      icon={Pencil}
      label={t('rejected.correct', { number: row.number })}
      onclick={() => (correcting = row)}
    />
  </div>
{/snippet}

<section class="card stack" aria-label={name}>
  <header class="row">
    <div>
      <h2><a href={links.notebook(workspace.id, group.notebook)}>{name}</a></h2>
      <p class="muted small">
        {t('log.rows', { count: group.counts[shown] })}
        {#if group.startedAt}
          · <a href={links.run(workspace.id, group.run)}>
            {t('rejected.run', { time: moment(group.startedAt, 'short', group.timeZone) })}
          </a>
        {/if}
        {#if turns.size === 1 && !turns.has('')}· {displayDates([...turns][0], language(), group.timeZone)}{/if}
      </p>
    </div>
    <ExportMenu compact of={(job) => engine.call('exportRejected', workspace.id, all, shown, job)} />
    {#if shown === 'waiting'}
      <button type="button" class="button" disabled={busy} onclick={() => (discarding = true)}>
        {t('rejected.discard')}
      </button>
      <button type="button" class="button primary" disabled={busy} onclick={replay}>
        <RotateCw size={14} />{t('rejected.replay', { count })}
      </button>
    {/if}
  </header>
  <Loaded {query}>
    {#snippet children({ columns, rows, count })}
      <DiffTable
        {name}
        {columns}
        rows={turns.size > 1
          ? rows.map((row) => ({
              ...row,
              reason: message('rejected.inTurn', { parameters: row.parameters, cause: row.reason ?? '' })
            }))
          : rows}
        maxHeight="340px"
        timeZone={group.timeZone}
        lead={shown === 'waiting' ? lead : undefined}
      />
      <Pager bind:from size={PAGE} {count} />
    {/snippet}
  </Loaded>
</section>

{#if discarding}
  <Confirm
    title={t('rejected.discardTitle', { count })}
    action={t('rejected.discard')}
    danger
    onconfirm={discard}
    onclose={() => (discarding = false)}
  >
    <p>{t('rejected.discardText')}</p>
  </Confirm>
{/if}
{#if correcting && query.value}
  <CorrectDialog
    group={all}
    row={correcting}
    columns={query.value.columns}
    timeZone={group.timeZone}
    onclose={() => (correcting = undefined)}
  />
{/if}

<style>
  header > div:first-child {
    flex: 1 1 260px;
    overflow-wrap: anywhere;
  }
  h2 {
    font-size: 14px;
    font-weight: 600;
  }
  h2 a {
    color: inherit;
  }
  .lead {
    display: flex;
    align-items: center;
    gap: 4px;
  }
</style>
