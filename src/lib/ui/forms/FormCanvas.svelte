<!-- @component A form's structure. The arrows select an item, and it is dragged about or moved by Alt with an arrow. -->
<script lang="ts">
  import GripVertical from '@lucide/svelte/icons/grip-vertical';
  import Highlighter from '@lucide/svelte/icons/highlighter';
  import type { FormItem } from '$lib/core/types/form-layout';
  import { t } from '../preferences.svelte';
  import { after, itemAt, type ItemPath } from './arranging';

  interface Props {
    items: FormItem[];
    selected?: ItemPath;
    nameOf(item: FormItem): string;
    /** Whether what is being dragged may be dropped in this gap. */
    accepts(gap: ItemPath): boolean;
    onselect(path: ItemPath): void;
    ondrag(event: DragEvent, path: ItemPath): void;
    ondrop(gap: ItemPath): void;
    onstep(by: 1 | -1): void;
    onremove(): void;
  }

  const STEPS: Record<string, 1 | -1 | undefined> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
  /** How near a box's edge a drop goes beside it, and not into it. */
  const EDGE = 7;

  let { items, selected, nameOf, accepts, onselect, ondrag, ondrop, onstep, onremove }: Props = $props();
  let canvas: HTMLElement;
  /** The form is one Tab stop, or tabbing on to an item's settings would select each later item. */
  const stop = $derived(selected && itemAt(items, selected) ? selected.join() : '0');
  let target = $state<{ key: string; side: 'before' | 'after' | 'inside'; gap: ItemPath }>();

  /** `size` is the number of a box's items. The form itself is the box with the empty path. */
  function over(event: DragEvent, path: ItemPath, across: boolean, size?: number): void {
    event.stopPropagation();
    const { left, top, width, height } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const [at, length] = across ? [event.clientX - left, width] : [event.clientY - top, height];
    const inside = size !== undefined && (path.length === 0 || (at > EDGE && at < length - EDGE));
    const side = inside ? 'inside' : at < length / 2 ? 'before' : 'after';
    const gap = inside ? [...path, size] : side === 'before' ? path : after(path);
    target = accepts(gap) ? { key: path.join(), side, gap } : undefined;
    if (target) event.preventDefault();
  }

  function drop(event: DragEvent): void {
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    ondrop(target.gap);
    target = undefined;
  }

  function keydown(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (!by && event.key !== 'Delete') return;
    event.preventDefault();
    event.stopPropagation();
    if (!by) return onremove();
    if (event.altKey) return onstep(by);
    const all = [...canvas.querySelectorAll('button')];
    all[all.indexOf(event.currentTarget as HTMLButtonElement) + by]?.focus();
  }

  const sideOf = (path: ItemPath): string | undefined => (target?.key === path.join() ? target.side : undefined);
</script>

<svelte:window ondragend={() => (target = undefined)} />

{#snippet list(items: FormItem[], parent: ItemPath, across: boolean)}
  <ul class={{ across }}>
    {#each items as item, index (index)}
      {const path = $derived([...parent, index])}
      {const chosen = $derived(selected?.join() === path.join())}
      {const hover = $derived((event: DragEvent) =>
        over(event, path, across, 'box' in item ? item.items.length : undefined)
      )}
      <li class={['box' in item ? 'box' : 'leaf', sideOf(path), { chosen }]} ondragenter={hover} ondragover={hover}>
        <button
          type="button"
          draggable="true"
          tabindex={path.join() === stop ? 0 : -1}
          aria-pressed={chosen}
          data-path={path.join()}
          onclick={() => onselect(path)}
          onfocus={() => onselect(path)}
          ondragstart={(event) => ondrag(event, path)}
          onkeydown={keydown}
        >
          <GripVertical size={13} /><span>{nameOf(item)}</span>
          {#if 'highlight' in item && item.highlight}<Highlighter size={13} />{/if}
        </button>
        {#if 'box' in item}{@render list(item.items, path, item.box === 'row')}{/if}
      </li>
    {:else}
      <li class="vacant muted small">{t('forms.dropHere')}</li>
    {/each}
  </ul>
{/snippet}

<div
  bind:this={canvas}
  class={['canvas', sideOf([])]}
  role="group"
  aria-label={t('forms.layout')}
  ondragenter={(event) => over(event, [], false, items.length)}
  ondragover={(event) => over(event, [], false, items.length)}
  ondrop={drop}
>
  {@render list(items, [], false)}
</div>

<style>
  .canvas {
    padding: 10px 10px 28px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--panel);
  }
  ul {
    display: flex;
    flex-direction: column;
    gap: 6px;
    padding: 0;
    list-style: none;
  }
  .across {
    flex-flow: row wrap;
    align-items: start;
  }
  .across > li {
    flex: 1 1 90px;
  }
  li {
    min-width: 0;
    border-radius: 6px;
  }
  .leaf {
    border: 1px solid var(--line-strong);
    background: var(--page);
  }
  .box {
    border: 1px dashed var(--line-strong);
  }
  .box > ul {
    padding: 0 8px 10px;
  }
  .vacant {
    padding: 4px;
    text-align: center;
  }
  button {
    display: flex;
    align-items: center;
    gap: 4px;
    width: 100%;
    padding: 5px 8px 5px 4px;
    border-radius: 6px;
    font-size: 13px;
    cursor: grab;
    /* Clear of the page's pinned banner and footer. */
    scroll-margin-block: 80px;
  }
  button > :global(svg),
  .box > button {
    color: var(--muted);
  }
  .box > button {
    font-size: 12px;
    font-weight: 550;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .chosen {
    border: 1px solid var(--accent);
  }
  .chosen.leaf,
  .inside {
    background: var(--accent-soft);
  }
  .before {
    box-shadow: 0 -4px 0 -1px var(--accent);
  }
  .after {
    box-shadow: 0 4px 0 -1px var(--accent);
  }
  .across > .before {
    box-shadow: -4px 0 0 -1px var(--accent);
  }
  .across > .after {
    box-shadow: 4px 0 0 -1px var(--accent);
  }
</style>
