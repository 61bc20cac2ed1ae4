<script lang="ts">
  import type { Notebook } from '$lib/engine/notebook';
  import Loaded from '../common/Loaded.svelte';
  import { engine, Query } from '../engine.svelte';
  import { locale, t, words } from '../preferences.svelte';
  import { getWorkspace } from '../shell/workspace-context';
  import { cellName } from './incident';

  const STEP = 200;

  let { run, notebook }: { run: string; notebook: Notebook } = $props();
  const workspace = getWorkspace();
  const log = new Query(() => engine.call('runLog', workspace.id, run), { live: true });
  const clock = $derived(new Intl.DateTimeFormat(locale(), { timeStyle: 'medium' }));
  let limit = $state(STEP);
</script>

<Loaded query={log}>
  {#snippet children(entries)}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="log small" role="region" aria-label={t('page.log')} tabindex="0">
      {#each entries.slice(0, limit) as { time, level, cell, message }, index (index)}
        <p class={level}>
          <time class="muted figures">{clock.format(time)}</time>
          <span>
            {#if cell}<span class="muted">{words(cellName(notebook, cell))} ·</span>{/if}
            {words(message)}
          </span>
        </p>
      {/each}
      {#if entries.length > limit}<button class="button quiet" onclick={() => (limit += STEP)}>
          {t('page.moreLog')}
        </button>{/if}
    </div>
  {/snippet}
</Loaded>

<style>
  .log {
    max-height: 260px;
    padding: 8px 10px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--page);
  }
  p {
    display: flex;
    gap: 12px;
    overflow-wrap: anywhere;
  }
  time {
    flex: none;
  }
  .errors {
    color: var(--bad);
  }
  .warning {
    color: var(--warn);
  }
</style>
