<!-- @component The columns of a range or a file, each with the attribute that it goes to. -->
<script lang="ts">
  import type { Attribute } from '$lib/core/types/object-type';
  import type { ColumnLink } from '$lib/services/import/pasted-rows';
  import { t, words } from '../preferences.svelte';

  interface Props {
    columns: readonly ColumnLink[];
    attributes: readonly Attribute[];
    onlink(column: number, attribute: string): void;
  }

  let { columns, attributes, onlink }: Props = $props();
  const leftOut = $derived(columns.filter(({ attribute, sample }) => !attribute && sample).length);
</script>

<div class="links">
  {#each columns as { heading, sample, attribute }, at (at)}
    {const name = $derived(heading || t('paste.column', { number: at + 1 }))}
    <div>
      <strong class="small" title={name}>{name}</strong>
      <span class="muted small">{sample || '—'}</span>
      <select aria-label={name} class={{ muted: !attribute }} bind:value={() => attribute, (to) => onlink(at, to)}>
        <option value="">{t('paste.leaveOut')}</option>
        {#each attributes as each (each.name)}<option value={each.name}>{words(each.label)}</option>{/each}
      </select>
    </div>
  {/each}
</div>
{#if leftOut > 0}<p class="caution small">{t('paste.leftOut', { count: leftOut })}</p>{/if}

<style>
  .links {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(150px, 1fr));
    gap: 10px;
  }
  .links > div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }
  strong,
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
