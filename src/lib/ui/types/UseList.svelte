<!-- @component What uses something, each with a link. -->
<script lang="ts">
  import type { Use } from '$lib/services/types/uses';
  import { links } from '../links';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';

  let { uses }: { uses: readonly Use[] } = $props();
  const workspace = getWorkspace().id;

  function linkTo({ kind, id }: Use): string | undefined {
    if (kind === 'type' || kind === 'notebook') return links[kind](workspace, id);
    if (kind === 'view') return undefined;
    return links[
      kind === 'export' ? 'exports' : kind === 'schedule' ? 'schedules' : kind === 'rule' ? 'sync' : 'library'
    ](workspace);
  }
</script>

{#if uses.length === 0}
  <p class="muted small">{t('uses.none')}</p>
{:else}
  <ul class="row small">
    {#each uses as use, index (index)}
      {const href = $derived(linkTo(use))}
      <li>
        <span class="muted">{t(`uses.${use.kind}`)}</span>
        {#if href}<a {href}>{words(use.name)}</a>{:else}{words(use.name)}{/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    gap: 2px 14px;
    padding: 0;
    list-style: none;
    overflow-wrap: anywhere;
  }
</style>
