<script lang="ts">
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { goto } from '$app/navigation';
  import type { RunDetails } from '$lib/worker/history';
  import { engine } from '../engine.svelte';
  import { links } from '../links';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../shell/workspace-context';
  import { launcherOf, type Launcher } from './launcher.svelte';
  import UndoDialog from './UndoDialog.svelte';

  let { run }: { run: RunDetails } = $props();
  const workspace = getWorkspace();
  const { record } = $derived(run);
  const stored = $derived(workspace.overview.value?.notebooks.some(({ id }) => id === record.notebook));
  const ended = $derived(record.status !== 'running');
  let undoing = $state(false);

  /** The notebook's page shows the progress, offers Cancel, and asks for what a run still needs. */
  async function launch(start: (launcher: Launcher) => unknown): Promise<void> {
    const launcher = launcherOf(workspace.id, record.notebook);
    launcher.entries = Object.fromEntries(
      Object.entries(run.parameters).map(([name, value]) => [name, String(value ?? '')])
    );
    void start(launcher);
    if (stored) await goto(links.notebook(workspace.id, record.notebook));
  }
</script>

<div class="row">
  {#if ended && stored && record.trigger !== 'replay'}
    <button class="button" onclick={() => launch((launcher) => launcher.start(launcher.entries!))}>
      <RotateCw size={15} />{t('runs.again')}
    </button>
  {/if}
  {#if ended && record.undoneAt === undefined}
    <button class="button" onclick={() => (undoing = true)}><Undo2 size={15} />{t('undo.open')}</button>
  {/if}
  {#if !ended && record.schedule}
    <button class="button" onclick={() => engine.call('cancelSchedule', workspace.id, record.schedule!)}>
      {t('app.cancel')}
    </button>
  {/if}
  {#if run.hasRejected}
    <a class="button" href="{links.rejected(workspace.id)}?run={record.id}">{t('runs.rejected')}</a>
  {/if}
  {#if stored}<a class="button quiet" href={links.notebook(workspace.id, record.notebook)}>
      {t('runs.openNotebook')}
    </a>{/if}
</div>
{#if undoing}<UndoDialog run={record.id} onclose={() => (undoing = false)} />{/if}
