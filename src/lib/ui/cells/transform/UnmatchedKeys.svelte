<!-- @component The keys that a lookup's table lacks, with a way to add them to it. -->
<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';
  import type { Unmatched } from '$lib/services/editor/forms/steps';
  import type { CellRef } from '$lib/services/editor/preview-sessions';
  import { Attempt } from '../../common/attempt.svelte';
  import Dialog from '../../common/Dialog.svelte';
  import Notice from '../../common/Notice.svelte';
  import { engine } from '../../engine.svelte';
  import { t } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';

  const NAMED = 12;

  let { unmatched, ref }: { unmatched: Unmatched; ref: CellRef } = $props();
  const workspace = getWorkspace();
  const attempt = new Attempt();
  const table = $derived(workspace.tableName(unmatched.table));
  const names = $derived(unmatched.keys.map((key) => key.join(' / ')));
  let open = $state(false);
  let ticked = $state<string[]>([]);

  function close(): void {
    [open, ticked, attempt.error] = [false, [], undefined];
  }

  async function add(): Promise<void> {
    const keys = unmatched.keys.filter((_, index) => ticked.includes(names[index]));
    if (await attempt.run(() => engine.call('addUnmatched', ref, { ...unmatched, keys }))) close();
  }
</script>

<div class="unmatched small">
  <SearchX size={15} />
  <p>
    <span class="muted">{t('unmatched.notIn', { table, count: names.length })}</span>
    {names.slice(0, NAMED).join(', ')}{names.length > NAMED ? '…' : ''}
  </p>
  {#if unmatched.addable || names.length > NAMED}
    <button type="button" class="button" onclick={() => (open = true)}>
      {unmatched.addable ? t('unmatched.add', { table }) : t('unmatched.all')}
    </button>
  {/if}
</div>

{#if open}
  <Dialog title={t('unmatched.title', { table })} width={520} onclose={close} onsubmit={add}>
    <p class="muted">{t(unmatched.addable ? 'unmatched.explain' : 'unmatched.notAddable')}</p>
    <div class="keys">
      {#each names as name, index (index)}
        {#if unmatched.addable}
          <label class="check"><input type="checkbox" value={name} bind:group={ticked} />{name}</label>
        {:else}
          <span class="small">{name}</span>
        {/if}
      {/each}
    </div>
    {#if attempt.error}<Notice of={attempt.error} />{/if}
    {#snippet actions()}
      {#if unmatched.addable}
        <button type="button" class="button" onclick={() => (ticked = names)}>{t('shape.tickAll')}</button>
        <button class="button primary" disabled={attempt.busy || ticked.length === 0}>
          {t('unmatched.addCount', { count: ticked.length })}
        </button>
      {/if}
    {/snippet}
  </Dialog>
{/if}

<style>
  .unmatched {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 8px;
    overflow-wrap: anywhere;
  }
  .unmatched > :global(svg) {
    color: var(--muted);
  }
  .unmatched > p {
    flex: 1 1 220px;
  }
  .unmatched > button {
    min-height: 28px;
  }
  .keys {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 12px;
    max-height: 45vh;
    padding: 2px;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  .keys > * {
    min-width: 80px;
  }
</style>
