<!-- @component The start form, with Run and Cancel, and the report of the last run. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { message } from '$lib/messages/message';
  import type { NotebookView } from '$lib/worker/notebooks';
  import type { RunView } from '$lib/worker/runs';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import Fields from '../forms/Fields.svelte';
  import { t } from '../preferences.svelte';
  import type { Launcher } from '../runs/launcher.svelte';
  import RunReport from '../runs/RunReport.svelte';

  let { view, run, launcher }: { view: NotebookView; run: RunView | undefined; launcher: Launcher } = $props();
  // By the form's own fields, which differ from those typed or last run if the notebook was replaced since.
  const entries = $derived.by(() => {
    const known = { ...view.form.defaults, ...run?.entries, ...launcher.entries };
    return Object.fromEntries(view.form.fields.map(({ name }) => [name, known[name]]));
  });
  const check = () => engine.call('checkParameters', launcher.workspace, launcher.notebook, entries);
  const violations = new Query(check);
  let form: HTMLFormElement;
  let runButton: HTMLButtonElement;

  /** The form is checked afresh: the last answer may be for an earlier keystroke, or an earlier day. */
  async function start(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (launcher.running) return;
    const entered = (launcher.entries = entries);
    violations.refresh();
    const found = await check().catch(() => []);
    if (found.length === 0) await launcher.start(entered);
    else form.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }

  function cancel(): void {
    runButton.focus();
    launcher.cancel();
  }
</script>

<section class={{ running: launcher.running }}>
  <form bind:this={form} onsubmit={start} novalidate>
    <Fields
      fields={view.form.fields}
      {entries}
      violations={violations.value ?? []}
      readonly={launcher.running}
      onchange={(changed) => (launcher.entries = changed)}
    />
    <div class={['row', { belowLabels: view.form.fields.length > 0 }]}>
      <button
        bind:this={runButton}
        class="button primary"
        aria-disabled={launcher.running}
        disabled={view.problems.size > 0}
      >
        <Play size={14} />{t('page.run')}
      </button>
      {#if launcher.running}
        <button type="button" class="button" disabled={launcher.cancelling} onclick={cancel}>
          <Square size={13} />{t(launcher.cancelling ? 'page.cancelling' : 'app.cancel')}
        </button>
      {/if}
    </div>
  </form>
  <div class="report">
    {#if view.problems.size > 0}<Notice of={message('page.hasProblems')} />{/if}
    {#if launcher.error}<Notice of={launcher.error} />{/if}
    {#if run}
      <RunReport {run} {view} here={launcher.running} />
    {:else}
      <p class="idle muted small">{t(launcher.running ? 'run.running' : 'page.neverRun')}</p>
    {/if}
  </div>
</section>

<style>
  section {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--panel);
  }
  form {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 12px;
    padding: 14px 16px;
  }
  form :global(.field) {
    flex: 0 1 190px;
  }
  .belowLabels {
    margin-top: 23px;
  }
  .primary {
    padding: 0 18px;
  }
  .report {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 8px 16px 10px;
    border-top: 1px solid var(--line);
  }
  .idle {
    padding: 5.5px 0;
  }
  /* Progress and Cancel stay in sight while the user watches the cells below. */
  @media (min-height: 640px) and (min-width: 761px) {
    .running {
      position: sticky;
      top: 38px;
      z-index: 2;
      box-shadow: 0 6px 20px #0002;
    }
  }
  @media (max-width: 520px) {
    form :global(.field) {
      flex: 1 1 140px;
    }
    .belowLabels {
      width: 100%;
      margin-top: 0;
    }
  }
</style>
