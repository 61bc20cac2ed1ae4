<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { message } from '$lib/messages/message';
  import type { SecretEntry } from '$lib/services/connection/secrets';
  import Confirm from '../common/Confirm.svelte';
  import Empty from '../common/Empty.svelte';
  import IconButton from '../common/IconButton.svelte';
  import Loaded from '../common/Loaded.svelte';
  import Records from '../common/Records.svelte';
  import Sentence from '../common/Sentence.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import SecretDialog from './SecretDialog.svelte';

  const workspace = getWorkspace();
  const secrets = new Query(() => engine.call('listSecrets', workspace.id), { live: true });
  let editing = $state.raw<{ stored?: SecretEntry }>();
  let deleting = $state<string>();
</script>

<svelte:head><title>{t('secrets.title')} · Loadbook</title></svelte:head>

<div class="page">
  <div class="row top">
    <h1>{t('secrets.title')}</h1>
    <button class="button primary" onclick={() => (editing = {})}>{t('secrets.new')}</button>
  </div>
  <p class="muted">{t('secrets.lead')}</p>
  <Loaded query={secrets}>
    {#snippet children(entries)}
      {#if entries.length === 0}
        <Empty title={t('secrets.empty')} text={t('secrets.emptyText')} />
      {:else}
        <Records label={t('secrets.title')} headings={[t('app.name'), t('secrets.origins'), t('secrets.actions')]}>
          {#each entries as stored (stored.name)}
            {const { name, origins } = $derived(stored)}
            <tr>
              <td class="text"><span class="mono">{name}</span></td>
              <td class="text">
                {#each origins as origin (origin)}
                  <div>
                    {origin}
                    {#if origin.startsWith('http:')}<span class="badge warn">{t('secrets.plain')}</span>{/if}
                  </div>
                {/each}
              </td>
              <td class="actions">
                <IconButton icon={Pencil} label={t('secrets.edit', { name })} onclick={() => (editing = { stored })} />
                <IconButton icon={Trash} label={t('secrets.delete', { name })} onclick={() => (deleting = name)} />
              </td>
            </tr>
          {/each}
        </Records>
      {/if}
    {/snippet}
  </Loaded>
  <p class="muted small"><Sentence of={message('secrets.command')} /></p>
</div>

{#if editing}<SecretDialog {...editing} onclose={() => (editing = undefined)} />{/if}
{#if deleting}
  <Confirm
    title={t('secrets.delete', { name: deleting })}
    action={t('app.delete')}
    danger
    onconfirm={() => engine.call('deleteSecret', workspace.id, deleting!)}
    onclose={() => (deleting = undefined)}
  >
    <p>{t('secrets.deleteText')}</p>
  </Confirm>
{/if}

<style>
  .top {
    justify-content: space-between;
  }
</style>
