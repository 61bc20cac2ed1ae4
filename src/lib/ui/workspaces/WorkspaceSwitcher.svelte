<!-- @component Shows which workspace this is, leads to the others, and makes, sets up and deletes them. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import Clock from '@lucide/svelte/icons/clock';
  import Database from '@lucide/svelte/icons/database';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import Popover from '../common/Popover.svelte';
  import { links } from '../links';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { followWorkspaces } from './workspace-list.svelte';
  import WorkspaceDialog from './WorkspaceDialog.svelte';

  const ACTIONS = [
    ['new', Plus],
    ['rename', Pencil],
    ['zone', Clock],
    ['delete', Trash2]
  ] as const;

  const workspace = getWorkspace();
  const list = followWorkspaces(workspace.id);
  const name = $derived(words(list.value?.find(({ id }) => id === workspace.id)?.name ?? '…'));
  const Own = $derived(workspace.sample ? FlaskConical : Database);
  let action = $state<(typeof ACTIONS)[number][0]>();
</script>

<div class="switcher">
  <Popover label={t('workspaces.switch', { name })} class="button" role="menu">
    {#snippet trigger()}<Own size={15} /><span class="name">{name}</span><ChevronsUpDown size={14} />{/snippet}
    {#snippet children(close)}
      {#each list.value ?? [] as other (other.id)}
        {const Icon = $derived(other.sample ? FlaskConical : Database)}
        <a class="choice" role="menuitem" href={links.workspace(other.id)} onclick={close}>
          <Icon size={15} /><span class="name">{words(other.name)}</span>
          {#if other.id === workspace.id}<Check size={14} />{/if}
        </a>
      {/each}
      <hr />
      {#each ACTIONS as [each, Icon] (each)}
        <button type="button" class="choice" role="menuitem" onclick={() => (close(), (action = each))}>
          <Icon size={15} />{each === 'zone'
            ? t('workspaces.zone', { timeZone: workspace.timeZone })
            : t(`workspaces.${each}`)}
        </button>
      {/each}
    {/snippet}
  </Popover>
</div>
{#if action}<WorkspaceDialog {action} {name} onclose={() => (action = undefined)} />{/if}

<style>
  .switcher {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .name {
    flex: 1;
    max-width: 280px;
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  a.choice {
    color: var(--text);
    text-decoration: none;
  }
  hr {
    margin: 5px -5px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
