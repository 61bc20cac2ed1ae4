<!-- @component Lines that each pair a name with a control. More names are added from a list. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import IconButton from '../../common/IconButton.svelte';
  import Menu from '../../common/Menu.svelte';
  import { t } from '../../preferences.svelte';

  interface Props {
    names: readonly string[];
    offered: readonly string[];
    /** Stands between a name and its control. */
    sign: string;
    addLabel: string;
    onadd(name: string): void;
    onremove(name: string, index: number): void;
    children: Snippet<[name: string, index: number]>;
  }

  let { names, offered, sign, addLabel, onadd, onremove, children }: Props = $props();
  const rest = $derived(offered.filter((name) => !names.includes(name)));
</script>

{#if names.length > 0}
  <div class="pairs">
    {#each names as name, index (index)}
      <span class="mono">{name}</span>
      <span class="muted" aria-hidden="true">{sign}</span>
      <div>{@render children(name, index)}</div>
      <IconButton icon={X} label={t('shape.remove', { name })} onclick={() => onremove(name, index)} />
    {/each}
  </div>
{/if}
{#if rest.length > 0}
  <div>
    <Menu label={addLabel} items={rest.map((name) => ({ label: name, run: () => onadd(name) }))}>
      <Plus size={14} />{addLabel}
    </Menu>
  </div>
{/if}

<style>
  .pairs {
    display: grid;
    grid-template-columns: fit-content(35%) auto minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 6px 8px;
    max-width: 520px;
    overflow-wrap: anywhere;
  }
  .pairs > div {
    display: grid;
  }
  .pairs > :global(button) {
    align-self: start;
  }
</style>
