<script lang="ts">
  import type { Conflict } from '$lib/sync/protocol';
  import { t } from '../preferences.svelte';
  import { moment } from '../runs/times';
  import Scrolling from './Scrolling.svelte';

  let { conflicts }: { conflicts: (Conflict & { back?: boolean })[] } = $props();
</script>

<h3>{t('sync.conflictLog')}</h3>
<p class="muted small">{t('sync.conflictLogText')}</p>
<Scrolling label={t('sync.conflictLog')}>
  <thead>
    <tr>
      {#each ['when', 'table', 'row', 'field', 'lost', 'kept'] as const as column (column)}<th>
          {t(`sync.${column}`)}
        </th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each conflicts as { at, table, back, key, field, lost, kept, deleted }, index (index)}
      <tr>
        <td class="figures">{moment(at)}</td>
        <td>{back === undefined ? table : t(back ? 'sync.atSource' : 'sync.atDestination', { table })}</td>
        <td class="text">{key}</td>
        <td>{field}</td>
        <td class="text">{lost ?? '—'}</td>
        <td class="text">
          {#if deleted}<span class="muted">{t('sync.rowDeleted')}</span>{:else}{kept ?? '—'}{/if}
        </td>
      </tr>
    {/each}
  </tbody>
</Scrolling>

<style>
  h3 {
    font-size: 14px;
  }
</style>
