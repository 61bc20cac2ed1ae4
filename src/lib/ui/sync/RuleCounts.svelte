<!-- @component For each table of a rule: the rows sent each way, those still to go, and those held or in conflict. -->
<script lang="ts">
  import type { StreamStatus } from '$lib/services/sync/runner/stream-status';
  import type { LiveRule } from '$lib/services/sync/commands';
  import Records from '../common/Records.svelte';
  import { t, words } from '../preferences.svelte';
  import { itemTitle } from './item-title';

  const COUNTS = ['forth', 'back', 'backlog', 'waiting', 'setAside', 'conflicts'] as const;

  let { live, onjournal }: { live: LiveRule; onjournal(item: number): void } = $props();
  const { rule, status } = $derived(live);
  const total = (streams: StreamStatus[], count: 'rows' | 'backlog' | 'waiting' | 'setAside' | 'conflicts'): number =>
    streams.reduce((sum, stream) => sum + (stream[count] ?? 0), 0);
</script>

<Records
  label={t('sync.tables')}
  headings={[t('sync.table'), ...COUNTS.map((count) => t(`sync.column.${count}`))]}
  numbersFrom={1}
>
  {#each rule.items as item, index (index)}
    {const streams = $derived(status.streams.filter((stream) => stream.item === index))}
    {const forth = $derived(streams.filter((stream) => !stream.back))}
    {const back = $derived(streams.filter((stream) => stream.back))}
    {const unknown = $derived(streams.length === 0 || streams.some(({ backlog }) => backlog === undefined))}
    <tr>
      <td class="text">{itemTitle(rule, index)}</td>
      <td class="number">
        {words(total(forth, 'rows'))}
      </td>
      <td class="number">
        {item.direction === 'duplex' ? words(total(back, 'rows')) : '—'}
      </td>
      <td class="number" title={unknown ? t('sync.backlogUnknown') : undefined}>
        {unknown && total(streams, 'backlog') === 0 ? '?' : `${words(total(streams, 'backlog'))}${unknown ? '+' : ''}`}
      </td>
      {#each ['waiting', 'setAside', 'conflicts'] as const as count (count)}
        {const number = $derived(total(streams, count))}
        <td class="number">
          {#if number === 0}<span class="muted">0</span>{:else}
            <button
              class={['badge', count === 'setAside' ? 'bad' : 'warn']}
              aria-label="{t(`sync.column.${count}`)}: {number}"
              onclick={() => onjournal(index)}
            >
              {words(number)}
            </button>
          {/if}
        </td>
      {/each}
    </tr>
  {/each}
</Records>
