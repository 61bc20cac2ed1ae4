<!-- @component How a run stands: its progress, or its outcome with the cause and the next step. -->
<script lang="ts">
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import type { Incident } from '$lib/engine/run-record';
  import type { NotebookView } from '$lib/worker/notebooks';
  import type { RunView } from '$lib/worker/runs';
  import Notice from '../common/Notice.svelte';
  import { displayValue, duration } from '../display';
  import { links } from '../links';
  import { language, locale, t, words } from '../preferences.svelte';
  import { getWorkspace } from '../shell/workspace-context';
  import { concernsConnection, parametersText, withCell } from './incident';
  import RunLog from './RunLog.svelte';
  import StatusIcon from './StatusIcon.svelte';

  const WARNINGS_SHOWN = 3;

  let { run, view, here }: { run: RunView; view: NotebookView; here: boolean } = $props();
  const workspace = getWorkspace();
  const { record, loop, active } = $derived(run);
  const { notebook, form } = $derived(view);
  const saves = $derived(Object.values(record.cells).flatMap(({ saved }) => saved ?? []));
  let logOpen = $state(false);

  const details = $derived.by(() => {
    const counter = form.fields.find(({ name }) => name === loop?.counter);
    if (loop && counter) return [t('page.turn', { ...loop, value: displayValue(loop.value, counter, language()) })];
    if (record.status === 'running') return [];
    const started = new Date(record.startedAt).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' });
    return record.endedAt === undefined ? [started] : [started, words(duration(record.endedAt - record.startedAt))];
  });
</script>

{#snippet incident(what: Incident, tone: 'bad' | 'warn')}
  <Notice {tone} of={withCell(notebook, what)}>
    {#if form.fields.length > 0}
      <p class="muted small">{parametersText(form.fields, what.parameters, language())}</p>
    {/if}
    {#if concernsConnection(what.message)}
      <a href={links.connection(workspace.id)}>{t('connection.open')}</a>
    {/if}
  </Notice>
{/snippet}

<div class="line">
  <p class="row" role="status" data-testid="run-status">
    <StatusIcon status={record.status} />
    <strong>{t(record.status === 'running' && !here ? 'page.elsewhere' : `run.${record.status}`)}</strong>
    {#if record.warningCount > 0}<span class="warned small">
        {t('page.warnings', { count: record.warningCount })}
      </span>{/if}
    <span class="muted small figures" aria-live="off">{details.join(' · ')}</span>
    {#if saves.length === 1}<span class="small figures" aria-live="off">{t('log.saved', { ...saves[0] })}</span>{/if}
  </p>
  <button type="button" class="button quiet small" aria-expanded={logOpen} onclick={() => (logOpen = !logOpen)}>
    <ScrollText size={14} />{t('page.log')}
  </button>
</div>
{#if record.status === 'running' && here}
  {#if loop}<progress value={loop.turn - 1} max={loop.turns} aria-label={t('run.running')}></progress>
  {:else}<progress aria-label={t('run.running')}></progress>{/if}
{/if}
{#if active?.notice}<Notice tone="warn" of={active.notice} />{/if}
{#if record.error}{@render incident(record.error, 'bad')}{/if}
{#if saves.length > 0 && record.status !== 'running' && record.status !== 'succeeded'}
  <p class="muted small">{t('page.kept')}</p>
{/if}
{#each record.warnings.slice(0, WARNINGS_SHOWN) as warning, index (index)}
  {@render incident(warning, 'warn')}
{/each}
{#if logOpen}{#key record.id}<RunLog run={record.id} {notebook} />{/key}{/if}

<style>
  .line {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
  }
  .row {
    gap: 2px 10px;
  }
  strong {
    margin-left: -3px;
    font-weight: 550;
  }
  .warned {
    color: var(--warn);
    font-weight: 500;
  }
  progress {
    width: 100%;
    height: 6px;
    accent-color: var(--accent);
  }
</style>
