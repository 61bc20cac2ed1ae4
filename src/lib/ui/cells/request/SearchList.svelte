<!-- @component One of many named things, with a search. `children` stand beside the search. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { onEnter } from '../../common/on-enter';
  import { t } from '../../preferences.svelte';

  /** A 1C base has thousands of entity sets. */
  const SHOWN = 300;

  interface Props {
    items: readonly { name: string; about: string }[];
    chosen: number;
    label: string;
    searchLabel: string;
    emptyText: string;
    onchoose(index: number): void;
    children?: Snippet;
  }

  let { items, chosen, label, searchLabel, emptyText, onchoose, children }: Props = $props();
  const group = $props.id();
  let search = $state('');
  const terms = $derived(search.toLowerCase().split(/\s+/));
  const found = $derived(
    items
      .map((item, index) => ({ ...item, index }))
      .filter(({ name, about }) => terms.every((term) => `${name} ${about}`.toLowerCase().includes(term)))
  );

  function takeFirst(): void {
    if (found.length > 0) onchoose(found[0].index);
  }
</script>

<div class="row">
  <input
    type="search"
    aria-label={searchLabel}
    placeholder={searchLabel}
    bind:value={search}
    onkeydown={onEnter(takeFirst)}
    {@attach (input) => input.focus()}
  />
  {@render children?.()}
</div>
<div class="items" role="radiogroup" aria-label={label}>
  {#each found.slice(0, SHOWN) as { name, about, index } (index)}
    <label class={['choice', { chosen: chosen === index }]} title={about}>
      <input type="radio" name={group} aria-label={name} checked={chosen === index} onchange={() => onchoose(index)} />
      <span class="mono">{name}</span>
      <span class="muted small about">{about}</span>
    </label>
  {:else}
    <p class="muted">{emptyText}</p>
  {/each}
  {#if found.length > SHOWN}<p class="muted small">{t('request.searchRest', { count: found.length - SHOWN })}</p>{/if}
</div>

<style>
  [type='search'] {
    flex: 1 1 200px;
  }
  .items {
    max-height: 200px;
    padding: 4px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
  }
  .items p {
    padding: 6px 9px;
  }
  [type='radio'] {
    flex: none;
  }
  .chosen {
    background: var(--accent-soft);
  }
  .about {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
