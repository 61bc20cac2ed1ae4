<!-- @component Each text of the notebook that a run has used, to read. -->
<script lang="ts">
  import type { RunDetails } from '$lib/services/history/history';
  import { Attempt } from '../common/attempt.svelte';
  import { download } from '../common/download';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { moment } from '../times';
  import { cellName } from './incident';

  let { run }: { run: RunDetails } = $props();
  const workspace = getWorkspace();
  const attempt = new Attempt();
  const { replaced = [], definition } = $derived(run.record);
  const definitions = $derived([...replaced.map((each) => each.definition), definition]);

  function title(index: number): string {
    if (index === 0) return t('runs.definitionFirst');
    const { cell, time } = replaced[index - 1];
    const name = cell === 'end' ? t('cell.end') : cellName(run.notebook, cell);
    return t('runs.definitionFrom', { name, time: moment(time, 'medium') });
  }

  const save = (id: string): Promise<boolean> =>
    attempt.run(async () => download(await engine.call('definitionFile', workspace.id, run.record.notebook, id)));
</script>

<ol class="stack" aria-label={t('runs.definitions')}>
  {#each definitions as id, index (index)}
    <li class="row">
      {title(index)}
      <button class="button quiet small" onclick={() => save(id)}>{t('editor.export')}</button>
    </li>
  {/each}
</ol>
{#if attempt.error}<Notice of={attempt.error} />{/if}

<style>
  ol {
    gap: 2px;
    padding: 0;
  }
</style>
