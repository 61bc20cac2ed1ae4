<!-- @component Picks a provider. Picking a workspace that has none yet, or a new one, makes it on the spot. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { WorkspaceInfo } from '$lib/services/workspaces/workspace-info';
  import type { LiveProvider } from '$lib/services/sync/commands';
  import { Attempt } from '../common/attempt.svelte';
  import Confirm from '../common/Confirm.svelte';
  import Field from '../common/Field.svelte';
  import { openList } from '../common/open-list';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import ProviderDialog from './ProviderDialog.svelte';
  import { localProvider } from './providers';

  interface Props {
    label: string;
    value: string;
    providers: LiveProvider[];
    /** With no value, it starts at this workspace. */
    startsHere?: boolean;
    onchange(id: string): void;
  }

  let { label, value, providers, startsHere = false, onchange }: Props = $props();
  const workspace = getWorkspace();
  const workspaces = new Query(() => engine.call('listWorkspaces'));
  const providerOf = (id: string): LiveProvider | undefined =>
    providers.find((each) => each.kind === 'local' && (each.workspace ?? workspace.id) === id);
  const unlisted = $derived(
    workspaces.value?.filter(({ id, sample }) => sample === workspace.sample && !providerOf(id)) ?? []
  );
  const chosen = $derived(providers.find(({ id }) => id === value));
  const attempt = new Attempt();
  let making = $state<'remote' | 'workspace'>();
  let name = $state('');

  async function useWorkspace(id: string): Promise<void> {
    if (providerOf(id)) return onchange(providerOf(id)!.id);
    const info = (await engine.call('listWorkspaces')).find((each) => each.id === id) as WorkspaceInfo;
    const provider = { id: crypto.randomUUID(), ...localProvider(info, workspace.id) };
    await engine.call('saveProvider', workspace.id, provider);
    onchange(provider.id);
  }

  function pick(select: HTMLSelectElement): void {
    const [, kind, id] = /^(\w+):(.*)$/.exec(select.value)!;
    if (kind === 'provider') return onchange(id);
    select.value = `provider:${value}`;
    if (kind === 'local') void attempt.run(() => useWorkspace(id));
    else making = id as typeof making;
  }

  onMount(() => void (startsHere && !value && attempt.run(() => useWorkspace(workspace.id))));
</script>

<Field {label} problem={attempt.error} hint={chosen && chosen.state !== 'connected' ? chosen.statusText : undefined}>
  {#snippet children(control)}
    <select
      {...control}
      value="provider:{chosen?.id ?? ''}"
      onkeydown={openList}
      onchange={({ currentTarget }) => pick(currentTarget)}
    >
      {#if !chosen}<option value="provider:" disabled>{t('app.choose')}</option>{/if}
      {#each providers as { id, name } (id)}<option value="provider:{id}">{name}</option>{/each}
      {#each unlisted as { id, name } (id)}
        <option value="local:{id}">{id === workspace.id ? t('sync.thisWorkspace') : words(name)}</option>
      {/each}
      <option value="new:workspace">{t('sync.newWorkspace')}</option>
      {#if !workspace.sample}<option value="new:remote">{t('sync.newRemote')}</option>{/if}
    </select>
  {/snippet}
</Field>

{#if making === 'remote'}
  <ProviderDialog onsaved={onchange} onclose={() => (making = undefined)} />
{:else if making === 'workspace'}
  <Confirm
    title={t('sync.newWorkspaceTitle')}
    action={t('app.create')}
    onconfirm={async () => useWorkspace(await engine.call('createWorkspace', name, workspace.sample))}
    onclose={() => (making = undefined)}
  >
    <Field label={t('app.name')}>{#snippet children(control)}<input {...control} bind:value={name} />{/snippet}</Field>
  </Confirm>
{/if}
