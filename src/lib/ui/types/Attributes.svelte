<!-- @component A type's own attributes, after its parent's, which can be switched off. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Copy from '@lucide/svelte/icons/copy';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import { tick } from 'svelte';
  import type { ObjectType } from '$lib/core/types/object-type';
  import { typeName } from '$lib/core/values/value';
  import type { TypeEntry } from '$lib/services/types/type-editor';
  import type { MenuItem } from '../common/menu';
  import Popover from '../common/Popover.svelte';
  import { t, words } from '../preferences.svelte';
  import AttributeRow from './AttributeRow.svelte';
  import { idFrom } from '../common/naming';
  import ReusePicker from './ReusePicker.svelte';
  import {
    reused,
    takenIds,
    withAttribute,
    withAttributeId,
    withAttributeMoved,
    withInherited,
    withoutAttribute,
    type TypeDraft
  } from './type-draft';

  interface Props {
    draft: TypeDraft;
    parent?: ObjectType;
    types: TypeEntry[];
    onchange(draft: TypeDraft): void;
  }

  let { draft, parent, types, onchange }: Props = $props();
  const { definition } = $derived(draft);
  const own = $derived(Object.entries(definition.attributes ?? {}));
  const taken = $derived(takenIds(draft, parent));
  const targets = $derived(types.flatMap(({ type }) => (!type.starts && type.keys.length > 0 ? type : [])));
  let list: HTMLElement;
  let addButton: HTMLElement;

  const actions = (id: string, index: number): MenuItem[] => [
    {
      label: t('types.moveUp'),
      icon: ArrowUp,
      disabled: index === 0,
      run: () => onchange(withAttributeMoved(draft, index, -1))
    },
    {
      label: t('types.moveDown'),
      icon: ArrowDown,
      disabled: index === own.length - 1,
      run: () => onchange(withAttributeMoved(draft, index, 1))
    },
    { label: t('app.remove'), icon: Trash, danger: true, run: () => onchange(withoutAttribute(draft, id)) }
  ];

  async function add(): Promise<void> {
    onchange(withAttribute(draft, idFrom('', taken, 'field'), { type: 'text' }));
    await tick();
    focus(own.length - 1);
  }

  function focus(index: number): void {
    // The headings come first.
    list.children[index + 1]?.querySelector('input')?.focus();
  }
</script>

{#if parent && parent.attributes.length > 0}
  <div class="inherited row" role="group" aria-label={t('types.inherited', { parent: parent.label })}>
    <span class="muted small">{t('types.inherited', { parent: parent.label })}</span>
    {#each parent.attributes as attribute (attribute.name)}
      {const { name, label } = $derived(attribute)}
      {const inKey = $derived(parent.keys.flat().includes(name))}
      <label class="check" title={inKey ? t('types.keyRequired') : `${name} · ${words(typeName(attribute))}`}>
        <input
          type="checkbox"
          disabled={inKey || name in (definition.attributes ?? {})}
          bind:checked={() => !definition.omit?.includes(name), (on) => onchange(withInherited(draft, name, on))}
        />
        {words(label)}
      </label>
    {/each}
  </div>
{/if}
<div bind:this={list} class="own" hidden={own.length === 0}>
  <div class="headings muted" aria-hidden="true">
    <span>{t('app.name')}</span><span>{t('types.id')}</span><span>{t('types.valueType')}</span><span>
      {t('types.default')}
    </span>
  </div>
  {#each own as [id, attribute], index (index)}
    <AttributeRow
      {id}
      {attribute}
      {targets}
      number={index + 1}
      taken={taken.filter((each) => each !== id)}
      fresh={!(id in draft.origins)}
      inKey={!!definition.keys?.flat().includes(id)}
      actions={actions(id, index)}
      onchange={(next) => onchange(withAttribute(draft, id, next))}
      onrename={(next) => onchange(withAttributeId(draft, id, next))}
      onnext={() => (index === own.length - 1 ? addButton.focus() : focus(index + 1))}
    />
  {/each}
</div>
<div class="row">
  <button bind:this={addButton} type="button" class="button" onclick={add}>
    <Plus size={15} />{t('types.addAttribute')}
  </button>
  <Popover label={t('types.reuse')} class="button">
    {#snippet trigger()}<Copy size={14} />{t('types.reuse')}{/snippet}
    {#snippet children(close)}
      <ReusePicker
        {types}
        {taken}
        onpick={(attribute) => {
          onchange(withAttribute(draft, attribute.name, reused(attribute)));
          close();
        }}
      />
    {/snippet}
  </Popover>
</div>

<style>
  .inherited {
    gap: 4px 16px;
  }
  .own {
    container-type: inline-size;
    --attribute-columns: minmax(0, 1.1fr) minmax(0, 1fr) minmax(0, 0.9fr) minmax(0, 1.5fr) 120px 32px;
  }
  .headings {
    display: grid;
    grid-template-columns: var(--attribute-columns);
    gap: 8px;
    padding-bottom: 4px;
    font-size: 12px;
    font-weight: 550;
  }
  @container (max-width: 700px) {
    .headings {
      display: none;
    }
  }
</style>
