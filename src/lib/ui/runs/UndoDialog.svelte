<!-- @component Shows what undoing a run will change, and does it when asked. -->
<script lang="ts">
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Loaded from '../common/Loaded.svelte';
  import Notice from '../common/Notice.svelte';
  import { displayDates } from '../display';
  import { engine, Query } from '../engine.svelte';
  import { pageZone } from '../page-zone.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { getWorkspace } from '../shell/workspace-context';
  import RowList from './RowList.svelte';

  let { run, onclose }: { run: string; onclose(): void } = $props();
  const { id } = getWorkspace();
  const preview = new Query(() => engine.call('undoPreview', id, run), { live: true });
  const attempt = new Attempt();

  async function undo(): Promise<void> {
    if (await attempt.run(() => engine.call('undoLoad', id, run))) onclose();
  }
</script>

<Dialog title={t('undo.title')} width={640} {onclose}>
  <Loaded query={preview}>
    {#snippet children({ tables, others })}
      {#each tables as table (table.id)}
        <section class="stack" aria-label={words(table.name)}>
          <h3>{words(table.name)}</h3>
          {#each table.groups as { kind, ...list } (kind)}
            {const { count } = $derived(list)}
            <details open={kind !== 'remove' || count <= 5}>
              <summary class={kind}>{t(`undo.${kind}`, { count })}</summary>
              <RowList {list} />
            </details>
          {/each}
        </section>
      {:else}
        <p>{t('undo.nothing')}</p>
      {/each}
      {#each others as other, index (index)}<p>{displayDates(words(other), language(), pageZone())}</p>{/each}
      <p class="muted small">{t('undo.limits')}</p>
    {/snippet}
  </Loaded>
  {#if attempt.error}<Notice of={attempt.error} />{/if}
  {#snippet actions()}
    <button type="button" class="button" onclick={onclose}>{t('app.cancel')}</button>
    <button type="button" class="button primary danger" disabled={!preview.value || attempt.busy} onclick={undo}>
      {t('undo.title')}
    </button>
  {/snippet}
</Dialog>

<style>
  section {
    gap: 6px;
  }
  h3 {
    font-size: 14px;
    font-weight: 600;
  }
  summary {
    cursor: pointer;
  }
  .spared {
    color: var(--warn);
  }
</style>
