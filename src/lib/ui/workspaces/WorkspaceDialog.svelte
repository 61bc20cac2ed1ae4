<script lang="ts">
  import { untrack } from 'svelte';
  import { goto } from '$app/navigation';
  import { MAX_NAME_LENGTH, WORKSPACES } from '$lib/services/workspaces/workspace-info';
  import Confirm from '../common/Confirm.svelte';
  import Field from '../common/Field.svelte';
  import { timeZones } from '../common/time-zones';
  import { engine } from '../engine.svelte';
  import { links } from '../links';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';

  let { action, name, onclose }: { action: 'new' | 'rename' | 'zone' | 'delete'; name: string; onclose(): void } =
    $props();
  const { id, timeZone } = getWorkspace();
  const zones = timeZones(timeZone, 'UTC');
  let zone = $state(timeZone);
  let typed = $state(untrack(() => (action === 'rename' ? name : '')));
  let sample = $state(false);

  const create = async (): Promise<void> => goto(links.workspace(await engine.call('createWorkspace', typed, sample)));
</script>

{#snippet nameField()}
  <Field label={t('app.name')}>
    {#snippet children(control)}<input
        {...control}
        bind:value={typed}
        maxlength={MAX_NAME_LENGTH}
        autocomplete="off"
      />{/snippet}
  </Field>
{/snippet}

{#if action === 'new'}
  <Confirm title={t('workspaces.newTitle')} action={t('app.create')} onconfirm={create} {onclose}>
    <p class="muted">{t('workspaces.newText')}</p>
    {@render nameField()}
    <label class="check"><input type="checkbox" bind:checked={sample} />{t('workspaces.asSample')}</label>
  </Confirm>
{:else if action === 'rename'}
  <Confirm
    title={t('workspaces.renameTitle')}
    action={t('app.save')}
    onconfirm={() => engine.call('renameWorkspace', id, typed)}
    {onclose}
  >
    {@render nameField()}
  </Confirm>
{:else if action === 'zone'}
  <Confirm
    title={t('workspaces.zoneTitle')}
    action={t('app.save')}
    onconfirm={() => engine.call('setWorkspaceZone', id, zone)}
    {onclose}
  >
    <p class="muted">{t('workspaces.zoneText')}</p>
    <Field label={t('settings.timeZone')}>
      {#snippet children(control)}
        <select {...control} bind:value={zone}>
          {#each zones as each (each)}<option>{each}</option>{/each}
        </select>
      {/snippet}
    </Field>
  </Confirm>
{:else}
  <Confirm
    title={t('workspaces.deleteTitle', { name })}
    action={t('workspaces.confirmDelete')}
    danger
    onconfirm={() => engine.call('deleteWorkspace', id)}
    {onclose}
  >
    <p>{t('workspaces.deleteText')} {WORKSPACES.some((first) => first === id) ? t('workspaces.deleteFirst') : ''}</p>
    <p><a href={links.storage(id)} onclick={onclose}>{t('workspaces.backUpFirst')}</a></p>
  </Confirm>
{/if}
