<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { shapingOf } from '$lib/services/sync/rules/item';
  import type { TableType } from '$lib/services/sync/protocol/protocol';
  import type { RuleItem } from '$lib/services/sync/rules/rule';
  import Field from '../common/Field.svelte';
  import IconButton from '../common/IconButton.svelte';
  import { t, words } from '../preferences.svelte';
  import FilterBuilder from './FilterBuilder.svelte';
  import { reshaped, typeNamed } from './item-form';
  import MappingTable from './MappingTable.svelte';

  interface Props {
    item: RuleItem;
    /** Undefined while that side is not connected. */
    sources?: TableType[];
    destinations?: TableType[];
    windowed: boolean;
    onchange(item: RuleItem): void;
    onremove(): void;
  }

  let { item, sources, destinations, windowed, onchange, onremove }: Props = $props();
  const source = $derived(typeNamed(sources, item.source.className));
  const destination = $derived(typeNamed(destinations, item.destination.className));
  const shaping = $derived(shapingOf(item));
  const shaped = $derived(
    Boolean(shaping.sourceFilter ?? shaping.destinationFilter) ||
      Object.keys(shaping.values).length + shaping.ignored.length > 0
  );
  const title = $derived(source ? words(source.label) : item.source.className);
  const dates = $derived(source?.attributes.filter(({ type }) => type === 'date' || type === 'datetime') ?? []);

  /** The empty choice is a new table, which needs a name that is free. */
  function sendTo(id: string): void {
    let className = id || (source?.id ?? item.source.className);
    while (!id && typeNamed(destinations, className)) className += '_copy';
    onchange({ ...item, destination: { ...item.destination, className, formerly: undefined } });
  }
</script>

<section class="card stack" aria-label={title}>
  <div class="row">
    <strong>{title}</strong>
    <select
      aria-label={t('sync.direction')}
      bind:value={() => item.direction, (direction) => onchange({ ...item, direction })}
    >
      <option value="oneway">→ {t('sync.oneway')}</option>
      <option value="duplex">⇄ {t('sync.duplex')}</option>
    </select>
    <select
      aria-label={t('sync.destinationTable')}
      disabled={!destinations}
      bind:value={() => destination?.id ?? '', sendTo}
    >
      {#each destinations ?? [] as { id, label } (id)}<option value={id}>{words(label)}</option>{/each}
      <option value="">
        {!destinations
          ? item.destination.className
          : destination
            ? t('sync.newTable')
            : t('sync.newTableNamed', { id: item.destination.className })}
      </option>
    </select>
    <span class="remove"><IconButton icon={X} label={t('sync.removeItem', { title })} onclick={onremove} /></span>
  </div>
  {#if windowed}
    <div class="fields">
      <Field label={t('sync.windowOn')}>
        {#snippet children(control)}
          <select
            {...control}
            bind:value={
              () => item.intervalProperty ?? '', (name) => onchange({ ...item, intervalProperty: name || undefined })
            }
          >
            <option value="">{t('sync.timeOfChange')}</option>
            {#each dates as { name, label } (name)}<option value={name}>{words(label)}</option>{/each}
            {#if item.intervalProperty && !dates.some(({ name }) => name === item.intervalProperty)}<option>
                {item.intervalProperty}
              </option>{/if}
          </select>
        {/snippet}
      </Field>
    </div>
  {/if}
  {#if item.direction !== 'duplex'}
    <label class="check">
      <input
        type="checkbox"
        bind:checked={
          () => item.cancelDestinationChanges ?? false, (on) => onchange({ ...item, cancelDestinationChanges: on })
        }
      />
      {t('sync.cancelChanges')}
    </label>
  {/if}
  <details class="more">
    <summary>
      {t('sync.shaping')}
      {#if shaped}<span class="badge">{t('sync.shaped')}</span>{/if}
    </summary>
    {#if source && destinations}
      {const targets = $derived((destination ?? source).attributes)}
      <div class="stack">
        <FilterBuilder
          label={t('sync.sourceFilter')}
          filter={shaping.sourceFilter}
          fields={source.attributes}
          onchange={(sourceFilter) => onchange(reshaped(item, { sourceFilter }))}
        />
        <FilterBuilder
          label={t('sync.destinationFilter')}
          filter={shaping.destinationFilter}
          fields={targets}
          onchange={(destinationFilter) => onchange(reshaped(item, { destinationFilter }))}
        />
        <MappingTable
          {shaping}
          {targets}
          fields={source.attributes}
          onchange={(change) => onchange(reshaped(item, change))}
        />
      </div>
    {:else}
      <p class="muted small">{t('sync.shapingOffline')}</p>
    {/if}
  </details>
</section>

<style>
  .remove {
    margin-left: auto;
  }
  strong {
    min-width: 130px;
    overflow-wrap: anywhere;
  }
</style>
