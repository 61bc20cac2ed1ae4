<!-- @component Items whose order matters, each with its fields and a menu to move or remove it. -->
<script lang="ts" generics="Item">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import type { MenuItem } from '../../common/menu';
  import Menu from '../../common/Menu.svelte';
  import { t } from '../../preferences.svelte';

  interface Props {
    items: readonly Item[];
    nameOf(item: Item, index: number): string;
    /** Gets undefined when none is left. */
    onchange(items: Item[] | undefined): void;
    children: Snippet<[item: Item, index: number]>;
  }

  let { items, nameOf, onchange, children }: Props = $props();

  function actions(index: number): MenuItem[] {
    const rest = items.toSpliced(index, 1);
    const move = (to: number) => () => onchange(rest.toSpliced(to, 0, items[index]));
    return [
      { label: t('flow.moveUp'), icon: ArrowUp, disabled: index === 0, run: move(index - 1) },
      { label: t('flow.moveDown'), icon: ArrowDown, disabled: index === rest.length, run: move(index + 1) },
      { label: t('app.remove'), icon: Trash, danger: true, run: () => onchange(rest.length > 0 ? rest : undefined) }
    ];
  }
</script>

{#each items as item, index (index)}
  <div class="item" role="group" aria-label={nameOf(item, index)}>
    <div class="fields">{@render children(item, index)}</div>
    <div class="menu"><Menu label={t('flow.actions', { item: nameOf(item, index) })} items={actions(index)} /></div>
  </div>
{/each}

<style>
  .item {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 6px;
    padding-bottom: 10px;
    border-bottom: 1px solid var(--line);
  }
  .fields {
    display: flex;
    flex-wrap: wrap;
  }
  .fields > :global(*) {
    flex: 1 1 180px;
    min-width: 0;
  }
  .fields > :global(.wide) {
    flex: 2 1 240px;
  }
  .menu {
    padding-top: 22px;
  }
</style>
