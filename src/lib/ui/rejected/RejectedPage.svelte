<script lang="ts">
  import type { RejectedChoice, RejectedState } from '$lib/store/repositories/rejected';
  import type { ReplayReport } from '$lib/services/runs/replay';
  import { Attempt } from '../common/attempt.svelte';
  import Confirm from '../common/Confirm.svelte';
  import Empty from '../common/Empty.svelte';
  import Loaded from '../common/Loaded.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import { links } from '../links';
  import { connection, t } from '../preferences.svelte';
  import { launcherOf } from '../runs/launcher.svelte';
  import { getWorkspace } from '../workspace-context';
  import RejectedCard from './RejectedCard.svelte';
  import ReplayOutcome from './ReplayOutcome.svelte';

  const STATES: RejectedState[] = ['waiting', 'replayed', 'superseded', 'discarded'];
  const PAGE = 10;

  let { run }: { run: string | undefined } = $props();
  const workspace = getWorkspace();
  let shown = $state<RejectedState>('waiting');
  let limit = $state(PAGE);
  const listing = new Query(() => engine.call('rejectedGroups', workspace.id, { run, state: shown, limit }), {
    live: true
  });
  const attempt = new Attempt();
  let last = $state.raw<{ choice: RejectedChoice; report: ReplayReport }>();

  function replay(choice: RejectedChoice, overwrite = false): void {
    last = undefined;
    void attempt.run(async () => {
      if (!(await launcherOf(workspace.id, choice.notebook).ready())) return;
      last = { choice, report: await engine.call('replayRows', workspace.id, choice, overwrite, connection()) };
    });
  }
</script>

<svelte:head><title>{t('rejected.title')} · Loadbook</title></svelte:head>

<div class="page">
  <header class="row">
    <h1>{t('rejected.title')}</h1>
    <div class="segmented" role="group" aria-label={t('rejected.state')}>
      {#each STATES as state (state)}
        <button type="button" aria-pressed={shown === state} onclick={() => ([shown, limit] = [state, PAGE])}>
          {t(`rejected.${state}`)}
        </button>
      {/each}
    </div>
  </header>
  <p class="muted">
    {t(run ? 'rejected.ofRun' : 'rejected.about')}
    {#if run}<a href={links.rejected(workspace.id)}>{t('rejected.allRuns')}</a>{/if}
  </p>

  <div class="stack outcome">
    {#if attempt.busy}
      <div class="row card" role="status">
        <progress aria-label={t('replay.underWay')}></progress>
        {t('replay.underWay')}
        <button type="button" class="button" onclick={() => engine.call('cancelReplay', workspace.id)}>
          {t('app.cancel')}
        </button>
      </div>
    {:else if attempt.error}
      <Notice of={attempt.error} />
    {:else if last}
      <ReplayOutcome report={last.report} />
    {/if}
  </div>

  <Loaded query={listing}>
    {#snippet children({ groups, more })}
      {#each groups as group (`${shown} ${group.run} ${group.notebook} ${group.cell}`)}
        <RejectedCard {group} state={shown} busy={attempt.busy} onreplay={replay} />
      {:else}
        <Empty title={t(`rejected.no.${shown}`)} text={t('rejected.howTo')} />
      {/each}
      {#if more}<div><button class="button" onclick={() => (limit += PAGE)}>{t('page.moreLog')}</button></div>{/if}
    {/snippet}
  </Loaded>
</div>

{#if last?.report.overwrites}
  {const { choice, report } = $derived(last)}
  <Confirm
    title={t('replay.overwriteTitle')}
    action={t('replay.overwrite')}
    danger
    onconfirm={() => replay(choice, true)}
    onclose={() => last?.report.overwrites && (last = undefined)}
  >
    <p>{t('replay.overwriteText', { count: report.overwrites ?? 0 })}</p>
  </Confirm>
{/if}

<style>
  header {
    justify-content: space-between;
  }
  .outcome {
    position: sticky;
    top: 40px;
    z-index: 1;
    background: var(--page);
  }
  .outcome:not(:has(*)) {
    display: none;
  }
</style>
