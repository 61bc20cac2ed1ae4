<script lang="ts">
  import { untrack } from 'svelte';
  import { message } from '$lib/messages/message';
  import { readInvitation } from '$lib/services/sync/protocol/invitation';
  import type { ProviderEntry } from '$lib/services/sync/provider';
  import type { LiveProvider } from '$lib/services/sync/commands';
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Field from '../common/Field.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { localProvider } from './providers';

  let { stored, onsaved, onclose }: { stored?: LiveProvider; onsaved(id: string): void; onclose(): void } = $props();
  const workspace = getWorkspace();
  const workspaces = new Query(() => engine.call('listWorkspaces'));
  const peers = $derived(workspaces.value?.filter(({ sample }) => sample === workspace.sample) ?? []);
  const attempt = new Attempt();
  const entry = $state<ProviderEntry>(
    untrack(() => ({
      id: crypto.randomUUID(),
      name: '',
      kind: workspace.sample ? 'local' : 'websocket',
      enabled: true,
      ...stored,
      token: ''
    }))
  );
  const keepsToken = $derived(stored?.hasToken && stored.serverAddress === entry.serverAddress);
  let invitation = $state('');

  function accept(): void {
    Object.assign(entry, readInvitation(invitation));
  }

  async function save(): Promise<void> {
    const { id, name, domain, enabled } = entry;
    const chosen = peers.find((each) => each.id === (entry.workspace ?? workspace.id));
    const usual = chosen && localProvider(chosen, workspace.id);
    const provider =
      entry.kind === 'local'
        ? {
            id,
            kind: entry.kind,
            enabled,
            workspace: entry.workspace,
            name: name || (usual?.name ?? ''),
            domain: domain || usual?.domain
          }
        : { ...entry, workspace: undefined, name: name || domain || '?' };
    if (!(await attempt.run(() => engine.call('saveProvider', workspace.id, $state.snapshot(provider))))) return;
    onsaved(id);
    onclose();
  }
</script>

<Dialog
  title={t(stored ? 'sync.provider' : 'sync.newProvider')}
  width={520}
  {onclose}
  onsubmit={save}
  submitButton={{ label: t('app.save'), disabled: attempt.busy }}
>
  {#if !workspace.sample}
    <div class="segmented" role="group" aria-label={t('sync.kind')}>
      {#each ['websocket', 'local'] as const as kind (kind)}
        <button type="button" aria-pressed={entry.kind === kind} onclick={() => (entry.kind = kind)}>
          {t(`sync.kind.${kind}`)}
        </button>
      {/each}
    </div>
  {/if}
  <div class="fields">
    {#if entry.kind === 'local'}
      <Field label={t('sync.workspace')} wide>
        {#snippet children(control)}
          <select {...control} bind:value={entry.workspace}>
            {#each peers as { id, name } (id)}
              <option value={id === workspace.id ? undefined : id}>
                {id === workspace.id ? t('sync.thisWorkspace') : words(name)}
              </option>
            {/each}
          </select>
        {/snippet}
      </Field>
    {:else}
      <Field
        label={t('sync.invitation')}
        hint={message('sync.invitationHint')}
        problem={invitation && !readInvitation(invitation) ? message('sync.badInvitation') : undefined}
        wide
      >
        {#snippet children(control)}
          <input
            {...control}
            class="mono"
            autocomplete="off"
            spellcheck="false"
            bind:value={invitation}
            oninput={accept}
          />
        {/snippet}
      </Field>
      <Field label={t('sync.serverAddress')} wide>
        {#snippet children(control)}<input
            {...control}
            placeholder="https://sync.example.com"
            bind:value={entry.serverAddress}
          />{/snippet}
      </Field>
      <Field label={t('sync.token')} hint={keepsToken ? message('sync.tokenKept') : undefined} wide>
        {#snippet children(control)}<input
            {...control}
            type="password"
            autocomplete="off"
            bind:value={entry.token}
          />{/snippet}
      </Field>
    {/if}
    <Field label={t('sync.domain')} hint={entry.kind === 'local' ? message('sync.localDomainHint') : undefined}>
      {#snippet children(control)}<input {...control} bind:value={entry.domain} />{/snippet}
    </Field>
    <Field label={t('app.name')}>
      {#snippet children(control)}<input {...control} placeholder={entry.domain} bind:value={entry.name} />{/snippet}
    </Field>
  </div>
  <label class="check"><input type="checkbox" bind:checked={entry.enabled} />{t('sync.enabled')}</label>
  {#if attempt.error}<Notice reveal of={attempt.error} />{/if}
</Dialog>
