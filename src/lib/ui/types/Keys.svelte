<!-- @component A type's alternate keys. The parts of a key stand in the order in which they were ticked. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import type { Attribute } from '$lib/core/types/object-type';
  import IconButton from '../common/IconButton.svelte';
  import { t, words } from '../preferences.svelte';

  interface Props {
    keys: string[][];
    inherited: string[][];
    attributes: Pick<Attribute, 'name' | 'label'>[];
    invalid?: boolean;
    onchange(keys: string[][]): void;
  }

  let { keys, inherited, attributes, invalid, onchange }: Props = $props();
  const own = $derived(keys.length + inherited.length === 0 ? [[]] : keys);
  const title = (index: number): string =>
    index === 0 ? t('types.mainKey') : t('types.keyNumber', { number: index + 1 });

  function toggle(index: number, name: string, on: boolean): void {
    onchange(own.with(index, on ? [...own[index], name] : own[index].filter((each) => each !== name)));
  }
</script>

{#each inherited as key, index (index)}
  <div class="key">
    <span class="muted small">{title(index)}</span>
    <span><code>{key.join(' + ')}</code> <span class="badge">{t('types.fromParent')}</span></span>
  </div>
{/each}
{#each own as key, index (index)}
  {const name = $derived(title(inherited.length + index))}
  <div class="key" role="group" aria-label={name}>
    <span class="muted small">{name}</span>
    <div class="row">
      {#each attributes as { name, label } (name)}
        <label class="check">
          <input
            type="checkbox"
            aria-invalid={invalid}
            bind:checked={() => key.includes(name), (on) => toggle(index, name, on)}
          />
          {words(label)}
        </label>
      {:else}
        <span class="muted small">{t('types.attributesFirst')}</span>
      {/each}
      {#if key.length > 1}<code>{key.join(' + ')}</code>{/if}
    </div>
    {#if keys.length > 0}
      <IconButton icon={X} label={t('types.removeKey')} onclick={() => onchange(keys.toSpliced(index, 1))} />
    {/if}
  </div>
{/each}
{#if own.every((key) => key.length > 0)}
  <div class="row">
    <button type="button" class="button" onclick={() => onchange([...keys, []])}>
      <Plus size={15} />{t('types.addKey')}
    </button>
  </div>
{/if}

<style>
  .key {
    display: grid;
    grid-template-columns: 96px minmax(0, 1fr) auto;
    align-items: center;
    gap: 8px;
    min-height: 30px;
  }
  .key .row {
    gap: 4px 16px;
  }
  @media (max-width: 520px) {
    .key {
      grid-template-columns: minmax(0, 1fr) auto;
    }
    .key > :first-child {
      grid-column: 1 / -1;
    }
  }
</style>
