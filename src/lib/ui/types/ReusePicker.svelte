<!-- @component The attributes of all types, to take one from. -->
<script lang="ts">
  import type { Attribute } from '$lib/core/types/object-type';
  import { typeName } from '$lib/core/values/value';
  import type { TypeEntry } from '$lib/services/types/type-editor';
  import { onEnter } from '../common/on-enter';
  import { t, words } from '../preferences.svelte';

  let { types, taken, onpick }: { types: TypeEntry[]; taken: string[]; onpick(attribute: Attribute): void } = $props();
  let search = $state('');
  const found = $derived(
    types
      .flatMap(({ type, definition }) =>
        type.attributes.flatMap((attribute) =>
          attribute.name in (definition.attributes ?? {}) ? { attribute, owner: type } : []
        )
      )
      .filter(({ attribute, owner }) =>
        [attribute.name, attribute.label, owner.label]
          .map(words)
          .join(' ')
          .toLowerCase()
          .includes(search.trim().toLowerCase())
      )
  );

  function takeFirst(): void {
    const first = found.find(({ attribute }) => !taken.includes(attribute.name));
    if (first) onpick(first.attribute);
  }
</script>

<div class="reuse stack">
  <input
    type="search"
    aria-label={t('types.findAttribute')}
    placeholder={t('types.findAttribute')}
    bind:value={search}
    onkeydown={onEnter(takeFirst)}
  />
  <div class="list">
    {#each found as { attribute, owner } (`${owner.id}.${attribute.name}`)}
      <button type="button" class="choice" disabled={taken.includes(attribute.name)} onclick={() => onpick(attribute)}>
        <span>{words(attribute.label)} <code>{attribute.name}</code></span>
        <span class="muted small">{words(typeName(attribute))} · {words(owner.label)}</span>
      </button>
    {:else}
      <p class="muted small">{t('palette.nothing')}</p>
    {/each}
  </div>
</div>

<style>
  .reuse {
    gap: 6px;
    width: min(360px, 100vw - 24px);
  }
  .list {
    height: 260px;
    overflow-y: auto;
  }
  .choice {
    display: grid;
    gap: 0;
  }
  p {
    padding: 6px 9px;
  }
</style>
