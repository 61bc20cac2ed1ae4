<script lang="ts">
  import { message } from '$lib/messages/message';
  import type { Channel } from '$lib/services/sync/domain/access';
  import type { SyncOverview } from '$lib/services/sync/commands';
  import Confirm from '../common/Confirm.svelte';
  import Empty from '../common/Empty.svelte';
  import Notice from '../common/Notice.svelte';
  import Records from '../common/Records.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import ChannelDialog from './ChannelDialog.svelte';
  import Conflicts from './Conflicts.svelte';
  import Heading from './Heading.svelte';
  import Publishing from './Publishing.svelte';

  let { overview, onchange }: { overview: SyncOverview; onchange(): void } = $props();
  const workspace = getWorkspace();
  const conflicts = new Query(() => engine.call('syncConflicts', workspace.id), { live: true });
  let adding = $state(false);
  let revoking = $state.raw<Channel>();
</script>

{#if workspace.sample}
  <Notice tone="warn" of={message('sync.sampleOnly')} />
{:else}
  <Publishing {overview} {onchange} />
  {#if overview.publication}<Heading
      text={t('sync.channelsLead')}
      action={t('sync.newChannel')}
      onclick={() => (adding = true)}
    />{/if}
  {#if overview.channels.length > 0}
    <Records
      label={t('sync.channels')}
      headings={[t('app.name'), t('sync.access'), t('sync.tables'), t('sync.guests'), t('sync.actions')]}
      numbersFrom={3}
    >
      {#each overview.channels as channel (channel.id)}
        <tr>
          <td class="text">{channel.name}</td>
          <td>{t(channel.writable ? 'sync.readWrite' : 'sync.readOnlyAccess')}</td>
          <td class="text">{channel.tables.map((id) => words(workspace.tableName(id))).join(', ')}</td>
          <td class="number">{channel.guests}</td>
          <td class="actions number">
            <button
              class="button quiet"
              aria-label={t('sync.revokeNamed', { name: channel.name })}
              onclick={() => (revoking = channel)}
            >
              {t('sync.revoke')}
            </button>
          </td>
        </tr>
      {/each}
    </Records>
  {:else if overview.publication}
    <Empty title={t('sync.noChannels')} text={t('sync.noChannelsText')} />
  {/if}
{/if}
{#if conflicts.value?.length}<div class="stack"><Conflicts conflicts={conflicts.value} /></div>{/if}

{#if adding && overview.publication}<ChannelDialog
    publication={overview.publication}
    {onchange}
    onclose={() => (adding = false)}
  />{/if}
{#if revoking}
  <Confirm
    title={t('sync.revokeNamed', { name: revoking.name })}
    action={t('sync.revoke')}
    danger
    onconfirm={() => engine.call('revokeChannel', workspace.id, revoking!.id).then(onchange)}
    onclose={() => (revoking = undefined)}
  >
    <p>{t('sync.revokeText')}</p>
  </Confirm>
{/if}
