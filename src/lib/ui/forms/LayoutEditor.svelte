<!-- @component Arranges one form: what can be added, the structure, and the settings of the selected item. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import type { FormulaPlace } from '$lib/formula/place';
  import { fieldsIn } from '$lib/core/types/form-items';
  import type { FormItem } from '$lib/core/types/form-layout';
  import type { Attribute } from '$lib/core/types/object-type';
  import IconButton from '../common/IconButton.svelte';
  import { t, words } from '../preferences.svelte';
  import { gapFor, isInside, itemAt, movedItem, nextGap, spliced, type Arrangement, type ItemPath } from './arranging';
  import FormCanvas from './FormCanvas.svelte';
  import ItemSettings from './ItemSettings.svelte';

  interface Props {
    items: FormItem[];
    attributes: Pick<Attribute, 'name' | 'label'>[];
    place: FormulaPlace;
    onchange(items: FormItem[]): void;
  }

  const PARTS: FormItem[] = [
    { box: 'group', items: [] },
    { box: 'row', items: [] },
    { box: 'column', items: [] },
    { table: {} },
    { chart: {} }
  ];

  let { items, attributes, place, onchange }: Props = $props();
  let selected = $state.raw<ItemPath>();
  let dragged: { from: ItemPath } | { item: FormItem } | undefined;
  let root: HTMLElement;
  const item = $derived(selected && itemAt(items, selected));
  const unplaced = $derived.by(() => {
    const placed = fieldsIn(items).map(({ attribute }) => attribute);
    return attributes.flatMap(({ name }): FormItem | [] => (placed.includes(name) ? [] : { attribute: name }));
  });
  const position = $derived.by(() => {
    if (!selected || !item) return '';
    const parent = itemAt(items, selected.slice(0, -1));
    return t('forms.position', {
      number: selected[selected.length - 1] + 1,
      parent: parent ? nameOf(parent) : t('forms.choice')
    });
  });

  function nameOf(each: FormItem): string {
    if ('attribute' in each)
      return words(attributes.find(({ name }) => name === each.attribute)?.label ?? each.attribute);
    const kind = t(`forms.${'box' in each ? each.box : 'table' in each ? 'table' : 'chart'}`);
    return each.title ? `${kind}: ${words(each.title)}` : kind;
  }

  async function arrange({ items, path }: Arrangement, focus = true): Promise<void> {
    onchange(items);
    selected = path;
    await tick();
    if (focus) root.querySelector<HTMLElement>(`[data-path="${path.join()}"]`)?.focus();
  }

  const add = (added: FormItem, path: ItemPath): Promise<void> =>
    arrange({ items: spliced(items, path, 0, added), path });

  function step(by: 1 | -1, focus = true): void {
    const gap = selected && nextGap(items, selected, by);
    if (gap) void arrange(movedItem(items, selected!, gap), focus);
  }

  /** A box leaves its items in its place. */
  function remove(): void {
    const rest = spliced(items, selected!, 1, ...(item && 'box' in item ? item.items : []));
    const near = [selected!, selected!.with(-1, selected!.at(-1)! - 1), selected!.slice(0, -1)];
    void arrange({ items: rest, path: near.find((path) => itemAt(rest, path)) ?? [] });
  }

  function drag(event: DragEvent, what: typeof dragged): void {
    // Firefox starts no drag without data.
    event.dataTransfer?.setData('application/x-form-item', '');
    dragged = what;
  }
</script>

<svelte:window ondragend={() => (dragged = undefined)} />

{#snippet tray(label: string, offered: FormItem[])}
  <div class="tray row" role="group" aria-label={label}>
    <span class="muted small">{label}</span>
    {#each offered as each, index (index)}
      <button
        type="button"
        draggable="true"
        ondragstart={(event) => drag(event, { item: each })}
        onclick={() => add(each, gapFor(items, selected))}
      >
        <Plus size={12} />{nameOf(each)}
      </button>
    {/each}
  </div>
{/snippet}

<div bind:this={root} class="stack">
  {@render tray(t('forms.add'), PARTS)}
  {#if unplaced.length > 0}{@render tray(t('forms.unplaced'), unplaced)}{/if}
  <FormCanvas
    {items}
    {selected}
    {nameOf}
    accepts={(gap) =>
      !!dragged && ('item' in dragged || gap.length === dragged.from.length || !isInside(gap, dragged.from))}
    onselect={(path) => (selected = path)}
    ondrag={(event, from) => drag(event, { from })}
    ondrop={(gap) =>
      dragged && ('item' in dragged ? add(dragged.item, gap) : arrange(movedItem(items, dragged.from, gap)))}
    onstep={step}
    onremove={remove}
  />
  <p class="muted small">{t('forms.howTo')}</p>
  {#if selected && item}
    <section class="card stack" aria-label={t('forms.selected')}>
      <div class="heading row">
        <p aria-live="polite"><strong>{nameOf(item)}</strong> <span class="muted small">{position}</span></p>
        <IconButton icon={ArrowUp} label={t('forms.earlier')} onclick={() => step(-1, false)} />
        <IconButton icon={ArrowDown} label={t('forms.later')} onclick={() => step(1, false)} />
        <IconButton icon={X} label={t('forms.remove')} onclick={remove} />
      </div>
      {#key 'attribute' in item ? item.attribute : selected.join()}
        <ItemSettings {item} {place} onchange={(next) => onchange(spliced(items, selected!, 1, next))} />
      {/key}
    </section>
  {/if}
</div>

<style>
  .tray {
    gap: 5px;
  }
  .tray button {
    display: inline-flex;
    align-items: center;
    gap: 3px;
    padding: 3px 9px 3px 6px;
    border: 1px solid var(--line-strong);
    border-radius: 14px;
    font-size: 12.5px;
  }
  .tray button:hover {
    background: var(--hover);
  }
  .card {
    padding: 8px 12px 10px;
  }
  .heading {
    flex-wrap: nowrap;
    gap: 0;
  }
  .heading p {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  strong {
    font-weight: 600;
  }
</style>
