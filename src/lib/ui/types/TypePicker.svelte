<!-- @component Chooses a start type or a table. It can also make a new one, or edit the chosen one. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import IconButton from '../common/IconButton.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';

  interface Props {
    value?: string;
    /** Its accessible name. Wrap it in a `Field` to show one. */
    label: string;
    starts?: boolean;
    id?: string;
    'aria-invalid'?: boolean;
    'aria-describedby'?: string;
    onchange(id: string): void;
  }

  let { value = '', label, starts = false, onchange, ...control }: Props = $props();
  const workspace = getWorkspace();
  const types = new Query(() => engine.call('typeEntries', workspace.id), { live: true });
  const options = $derived(types.value?.filter(({ type }) => type.starts === starts) ?? []);
  const chosen = $derived(options.find(({ type }) => type.id === value));
  let dialog = $state.raw<{ type?: string }>();
</script>

<div class="picker">
  <select {...control} aria-label={label} bind:value={() => value, onchange}>
    {#if !chosen}<option {value} disabled>{value || t('app.choose')}</option>{/if}
    {#each options as { type } (type.id)}<option value={type.id}>{words(type.label)}</option>{/each}
  </select>
  {#if chosen && !chosen.system}
    <IconButton icon={Pencil} label={t('types.editChosen')} onclick={() => (dialog = { type: value })} />
  {/if}
  <IconButton icon={Plus} label={t('types.newChosen')} onclick={() => (dialog = {})} />
</div>
{#if dialog}
  {#await import('./TypeDialog.svelte') then { default: TypeDialog }}
    <TypeDialog
      type={dialog?.type}
      {starts}
      onsaved={(id) => id !== value && onchange(id)}
      onclose={() => (dialog = undefined)}
    />
  {/await}
{/if}

<style>
  .picker {
    display: flex;
    align-items: center;
    gap: 2px;
    min-width: 0;
  }
  select {
    flex: 1;
  }
</style>
