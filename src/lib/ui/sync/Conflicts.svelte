<script lang="ts">
  import type { ListedConflict } from '$lib/services/sync/checks/journal';
  import Records from '../common/Records.svelte';
  import { pageZone } from '../page-zone.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { moment } from '../times';
  import { RowWords } from './row-words';

  const COLUMNS = ['when', 'table', 'row', 'field', 'lost', 'kept'] as const;

  let { conflicts }: { conflicts: ListedConflict[] } = $props();
</script>

<h3>{t('sync.conflictLog')}</h3>
<p class="muted small">{t('sync.conflictLogText')}</p>
<Records label={t('sync.conflictLog')} headings={COLUMNS.map((column) => t(`sync.${column}`))}>
  {#each conflicts as { at, table: id, type, back, key, field, lost, kept, deleted }, index (index)}
    {const table = $derived(words(type?.label ?? id))}
    {const row = $derived(new RowWords(type, language(), pageZone()))}
    <tr>
      <td class="figures">{moment(at)}</td>
      <td>{back === undefined ? table : t(back ? 'sync.atSource' : 'sync.atDestination', { table })}</td>
      <td class="text">{row.key(key)}</td>
      <td>{row.field(field)}</td>
      <td class="text">{row.value(field, lost)}</td>
      <td class="text">
        {#if deleted}<span class="muted">{t('sync.rowDeleted')}</span>{:else}{row.value(field, kept)}{/if}
      </td>
    </tr>
  {/each}
</Records>

<style>
  h3 {
    font-size: 14px;
  }
</style>
