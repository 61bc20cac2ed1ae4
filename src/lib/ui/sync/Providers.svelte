<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { LiveProvider } from '$lib/services/sync/commands';
  import Confirm from '../common/Confirm.svelte';
  import Empty from '../common/Empty.svelte';
  import IconButton from '../common/IconButton.svelte';
  import Records from '../common/Records.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { engine } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import Heading from './Heading.svelte';
  import ProviderDialog from './ProviderDialog.svelte';
  import StateBadge from './StateBadge.svelte';

  let { providers, onchange }: { providers: LiveProvider[]; onchange(): void } = $props();
  const workspace = getWorkspace();
  let editing = $state.raw<{ stored?: LiveProvider }>();
  let deleting = $state.raw<LiveProvider>();
</script>

<Heading text={t('sync.providersLead')} action={t('sync.newProvider')} onclick={() => (editing = {})} />
{#if providers.length === 0}
  <Empty title={t('sync.noProviders')} text={t('sync.noProvidersText')} />
{:else}
  <Records
    label={t('sync.providers')}
    headings={[t('app.name'), t('sync.domain'), t('sync.stateColumn'), t('sync.actions')]}
  >
    {#each providers as stored (stored.id)}
      {const { name, domain, serverAddress, state, statusText } = $derived(stored)}
      <tr>
        <td class="text">{name}</td>
        <td class="text">
          {domain}{#if stored.kind !== 'local'}<p class="muted small">{serverAddress}</p>{/if}
        </td>
        <td class="text"><StateBadge {state} /> <span class="muted small"><Sentence of={statusText} /></span></td>
        <td class="actions">
          <IconButton icon={Pencil} label={t('sync.editNamed', { name })} onclick={() => (editing = { stored })} />
          <IconButton icon={Trash} label={t('sync.deleteNamed', { name })} onclick={() => (deleting = stored)} />
        </td>
      </tr>
    {/each}
  </Records>
{/if}

{#if editing}<ProviderDialog stored={editing.stored} onsaved={onchange} onclose={() => (editing = undefined)} />{/if}
{#if deleting}
  <Confirm
    title={t('sync.deleteNamed', { name: deleting.name })}
    action={t('app.delete')}
    danger
    onconfirm={() => engine.call('deleteProvider', workspace.id, deleting!.id).then(onchange)}
    onclose={() => (deleting = undefined)}
  />
{/if}
