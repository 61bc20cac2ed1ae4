<!-- @component Rows by their keys, each with its differences or a reason. -->
<script lang="ts">
  import type { ListedRows } from '$lib/services/undo/preview';
  import { displayDates } from '../display';
  import { pageZone } from '../page-zone.svelte';
  import { language, t, words } from '../preferences.svelte';
  import Differences from './Differences.svelte';

  let { list }: { list: ListedRows } = $props();
  const { count, rows } = $derived(list);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<ul class="small" tabindex="0">
  {#each rows as { key, differences, reason }, index (index)}
    <li>
      <span class="figures">{displayDates(key, language(), pageZone())}</span>
      {#if differences}<Differences {differences} />{/if}
      {#if reason}<span class="muted">{words(reason)}</span>{/if}
    </li>
  {/each}
  {#if count > rows.length}<li class="muted">{t('undo.more', { count: count - rows.length })}</li>{/if}
</ul>

<style>
  ul {
    max-height: 170px;
    margin-top: 4px;
    padding: 6px 10px;
    overflow: auto;
    border-radius: 6px;
    background: var(--panel);
    list-style: none;
  }
  li {
    display: flex;
    flex-wrap: wrap;
    gap: 0 14px;
    overflow-wrap: anywhere;
  }
</style>
