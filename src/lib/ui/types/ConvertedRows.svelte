<!-- @component The rows whose values a change of type would alter, each with its value now and after. -->
<script lang="ts">
  import type { Conversion } from '$lib/validation/row-migration';
  import { t, words } from '../preferences.svelte';

  let { conversion }: { conversion: Conversion } = $props();
  const { says, count, rows } = $derived(conversion);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label={words(says)} tabindex="0">
  <table class="small figures">
    <thead>
      <tr><th>{t('types.conversionRow')}</th><th>{t('types.conversionFrom')}</th><th>{t('types.conversionTo')}</th></tr>
    </thead>
    <tbody>
      {#each rows as { key, from, to }, index (index)}
        <tr><td>{key}</td><td class="mono">{from}</td><td class="mono">{to || t('history.empty')}</td></tr>
      {/each}
    </tbody>
  </table>
  {#if count > rows.length}<p class="small muted">{t('undo.more', { count: count - rows.length })}</p>{/if}
</div>

<style>
  div {
    max-height: 200px;
    overflow: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 2px 12px 2px 0;
    text-align: left;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  th {
    font-weight: 600;
  }
</style>
