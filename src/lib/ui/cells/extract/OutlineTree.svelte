<!-- @component A reply's structure, or a sheet's columns. With `picker`, collections can be made the rows, and values ticked. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { SvelteSet } from 'svelte/reactivity';
  import type { OutlineNode } from '$lib/cells/extract/inspect/outline';
  import { t } from '../../preferences.svelte';
  import { idOf, treeLines } from './tree-lines';

  interface Props {
    top: OutlineNode;
    /** Whether it is a sheet, whose top is its rows. */
    sheet: boolean;
    picker?: {
      rowsAt?: string[];
      ticked(node: OutlineNode): boolean;
      reachable(node: OutlineNode): boolean;
      onrows(node: OutlineNode): void;
      ontick(nodes: OutlineNode[], on: boolean): void;
    };
  }

  let { top, sheet, picker }: Props = $props();
  const id = $props.id();
  const closed = new SvelteSet<string>();
  const lines = $derived(treeLines(top, closed, picker?.rowsAt));
  const SPECIAL = { '.': 'tree.value', 'name()': 'tree.key', '*': 'tree.members' } as const;

  function nameOf({ name, repeats, group }: OutlineNode): string {
    if (group) return t('tree.group', { depth: group });
    if (name === '') return t(sheet ? 'tree.columns' : repeats ? 'tree.items' : 'tree.document');
    return !sheet && Object.hasOwn(SPECIAL, name) ? t(SPECIAL[name as keyof typeof SPECIAL]) : name;
  }

  /** With those of nested objects, but not of nested lists, which have no one value for a row. */
  const valuesUnder = ({ children }: OutlineNode): OutlineNode[] =>
    children.flatMap((child) => (child.repeats ? [] : [...(child.typeProfile ? [child] : []), ...valuesUnder(child)]));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<ul aria-label={t('tree.label')} tabindex={picker ? undefined : 0}>
  {#each lines as { id: key, node, depth, wrappers }, index (key)}
    {const name = $derived(nameOf(node))}
    {const isRows = $derived(picker?.rowsAt !== undefined && idOf(picker.rowsAt) === key)}
    <li class={{ rows: isRows }} style:--depth={Math.min(depth, 12)}>
      {#if node.typeProfile}
        {const ticked = $derived(picker?.ticked(node) ?? false)}
        {const barred = $derived(picker !== undefined && !ticked && !picker.reachable(node))}
        <label class={{ barred }} title={barred ? t('tree.several') : undefined}>
          <span class="head">
            {#if picker}
              <input
                type="checkbox"
                aria-label={name}
                aria-describedby="{id}-{index}"
                disabled={barred}
                bind:checked={() => ticked, (on) => picker.ontick([node], on)}
              />
            {/if}
            <span class="name">{name}</span>
          </span>
          <span id="{id}-{index}" class="profile">
            <span class="type"><span class="badge">{t(`type.${node.typeProfile.suggested}`)}</span></span>
            <span class="samples muted">{node.typeProfile.samples.join('  ·  ') || t('tree.empty')}</span>
          </span>
        </label>
      {:else}
        {const Chevron = $derived(closed.has(key) ? ChevronRight : ChevronDown)}
        {const values = $derived(valuesUnder(node))}
        <button
          type="button"
          class="fold muted"
          aria-expanded={!closed.has(key)}
          aria-label={t('tree.fold', { name })}
          onclick={() => closed.delete(key) || closed.add(key)}
        >
          <Chevron size={14} />
        </button>
        {#if wrappers.length > 0}<span class="wrappers muted" title={wrappers.join(' / ')}>
            {wrappers.join(' / ')} /
          </span>{/if}
        {#if picker && node.rowsPath}
          <button
            type="button"
            class="pick"
            aria-pressed={isRows}
            aria-label={t('tree.useAsRows', { name })}
            onclick={() => picker.onrows(node)}
          >
            <span class="name">{name}</span>
            {#if node.repeats || isRows}<span class="badge figures">
                {t(isRows ? 'log.rows' : 'tree.count', { count: node.count })}
              </span>{/if}
            {#if !isRows}<span class={['offer', { shown: node.repeats }]}>{t('tree.offer')}</span>{/if}
          </button>
        {:else}
          <span class="name">{name}</span>
          {#if node.repeats}<span class="badge figures">
              {t(sheet ? 'log.rows' : 'tree.count', { count: node.count })}
            </span>{/if}
        {/if}
        {#if node.cut}<span class="muted">{t('tree.cut')}</span>{/if}
        {#if picker && isRows && values.length > 1}
          {const all = $derived(values.every(picker.ticked))}
          <button type="button" class="all" onclick={() => picker.ontick(values, !all)}>
            {t(all ? 'tree.none' : 'tree.all')}
          </button>
        {/if}
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    max-height: 340px;
    padding: 4px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--page);
    font-size: 12.5px;
    list-style: none;
    container-type: inline-size;
  }
  li,
  label,
  .head,
  .profile,
  .pick {
    display: flex;
    align-items: center;
    gap: 7px;
    min-width: 0;
  }
  li {
    --indent: calc(var(--depth) * min(16px, 2.5cqw));
    min-height: 26px;
    padding: 0 8px 0 var(--indent);
    border-radius: 4px;
    white-space: nowrap;
  }
  li:hover {
    background: var(--panel);
  }
  li.rows {
    background: var(--accent-soft);
  }
  li.rows .badge {
    background: var(--accent);
    color: var(--on-accent);
  }
  label {
    flex: 1;
    align-self: stretch;
    padding-left: 6px;
  }
  label:has(input:enabled) {
    cursor: pointer;
  }
  .head {
    flex: none;
    width: max(96px, 32cqw - var(--indent));
  }
  .head input {
    flex: none;
  }
  .profile,
  .samples {
    flex: 1;
  }
  .name,
  .wrappers,
  .samples {
    overflow: hidden;
    font: 12px var(--mono);
    text-overflow: ellipsis;
    white-space: pre;
  }
  .wrappers {
    flex: 0 1000 auto;
  }
  .type {
    flex: none;
    min-width: min(7.4em, 16cqw);
  }
  .type:lang(ru) {
    min-width: min(10.5em, 16cqw);
  }
  .barred {
    color: var(--muted);
  }
  .fold {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin-right: -5px;
  }
  .pick {
    flex: 1 1 auto;
    align-self: stretch;
  }
  .pick .name {
    font-weight: 600;
  }
  .offer,
  .all {
    color: var(--accent);
    font-weight: 500;
  }
  .all {
    min-height: 24px;
    margin-left: auto;
  }
  .pick:not(:hover, :focus-visible) .offer:not(.shown) {
    display: none;
  }
  @container (width < 420px) {
    .offer {
      display: none;
    }
  }
</style>
