<!-- @component Lays a form's items out. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { FormItem } from '$lib/core/types/form-layout';
  import { words } from '../preferences.svelte';
  import FormWidget from './FormWidget.svelte';

  let { items, field }: { items: FormItem[]; field: Snippet<[attribute: string]> } = $props();
</script>

{#snippet list(items: FormItem[])}
  {#each items as item, index (index)}
    {#if 'attribute' in item}
      {#key item.attribute}{@render field(item.attribute)}{/key}
    {:else if 'box' in item && item.box === 'group'}
      <fieldset>
        {#if item.title}<legend>{words(item.title)}</legend>{/if}
        <div class="down">{@render list(item.items)}</div>
      </fieldset>
    {:else if 'box' in item}
      <div class={item.box === 'row' ? 'across' : 'down'}>{@render list(item.items)}</div>
    {:else}
      <FormWidget widget={item} />
    {/if}
  {/each}
{/snippet}

<div class="down">{@render list(items)}</div>

<style>
  .down {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 12px;
  }
  .across {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 12px;
  }
  .across > :global(*) {
    flex: 1 1 140px;
    min-width: 0;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 6px 12px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  legend {
    padding: 0 4px;
    font-size: 12.5px;
    font-weight: 600;
  }
</style>
