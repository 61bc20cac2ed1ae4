<!-- @component Shows what undoing a run will change, and does it when asked. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Loaded from '../common/Loaded.svelte';
  import Notice from '../common/Notice.svelte';
  import { displayDates } from '../display';
  import { engine, Query } from '../engine.svelte';
  import { links } from '../links';
  import { pageZone } from '../page-zone.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import RowList from './RowList.svelte';

  let { run, onclose }: { run: string; onclose(): void } = $props();
  const { id } = getWorkspace();
  const preview = new Query(() => engine.call('undoPreview', id, run), { live: true });
  const attempt = new Attempt();
  /** The later runs that the user has agreed to undo. One that comes after that needs asking again. */
  let along = $state.raw<string[]>([]);
  const later = $derived(preview.value?.later ?? []);
  const agreed = $derived(later.every((other) => along.includes(other.id)));

  function agree(on: boolean): void {
    along = on ? later.map((other) => other.id) : [];
  }

  async function undo(): Promise<void> {
    if (await attempt.run(() => engine.call('undoLoad', id, run, along))) onclose();
  }
</script>

<Dialog title={t('undo.title')} width={640} {onclose}>
  <Loaded query={preview}>
    {#snippet children({ tables, others })}
      {#if later.length > 0 && !preview.error}
        <Notice tone="warn" of={message('undo.later', { count: later.length })}>
          <ul aria-label={t('undo.laterRuns')}>
            {#each later as other (other.id)}
              {const name = $derived(displayDates(words(other.name), language(), pageZone()))}
              <li>
                {#if other.pruned}{name}{:else}<a href={links.run(id, other.id)} onclick={onclose}>{name}</a>{/if}
              </li>
            {/each}
          </ul>
          <label class="check">
            <input type="checkbox" bind:checked={() => agreed, agree} />
            {t('undo.along', { count: later.length })}
          </label>
        </Notice>
      {/if}
      {#if agreed && !preview.error}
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
      {/if}
    {/snippet}
  </Loaded>
  {#if attempt.error}<Notice of={attempt.error} />{/if}
  {#snippet actions()}
    <button type="button" class="button" onclick={onclose}>{t('app.cancel')}</button>
    <button
      type="button"
      class="button primary danger"
      disabled={!preview.value || !!preview.error || !agreed || attempt.busy}
      onclick={undo}
    >
      {later.length > 0 && agreed ? t('undo.all', { count: later.length + 1 }) : t('undo.title')}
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
  ul {
    max-height: 130px;
    margin-block: 6px;
    padding: 0;
    overflow: auto;
    list-style: none;
  }
  summary {
    cursor: pointer;
  }
  .spared {
    color: var(--warn);
  }
</style>
