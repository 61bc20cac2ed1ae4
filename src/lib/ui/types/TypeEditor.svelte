<!-- @component Edits a draft of a type: its definition, and its forms. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { TypeDefinition } from '$lib/core/types/type-definition';
  import type { TypeEntry } from '$lib/services/types/type-editor';
  import { engine, Query } from '../engine.svelte';
  import FormDesigner from '../forms/FormDesigner.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import Attributes from './Attributes.svelte';
  import Checks from './Checks.svelte';
  import Keys from './Keys.svelte';
  import SystemDefinition from './SystemDefinition.svelte';
  import { draftAttributes, withTypeChange, changeOf, placeOf, type TypeDraft } from './type-draft';
  import TypeIdentity from './TypeIdentity.svelte';

  interface Props {
    draft: TypeDraft;
    types: TypeEntry[];
    /** Limits a new type's parents to start types, or to tables. */
    starts?: boolean;
    /** Puts the keys beside the name, where the attributes are already there. */
    keysFirst?: boolean;
    lacksKey?: boolean;
    /** Marks what is missing. */
    submitted?: boolean;
    onchange(draft: TypeDraft): void;
  }

  let { draft, types, starts, keysFirst, lacksKey, submitted, onchange }: Props = $props();
  const workspace = getWorkspace();
  let part = $state<'definition' | 'forms'>('definition');
  const { definition } = $derived(draft);
  const storedId = $derived(draft.was?.id);
  const stored = $derived(types.find(({ type }) => type.id === storedId));
  const parent = $derived(types.find(({ type }) => type.id === definition.parent)?.type);
  const attributes = $derived(draftAttributes(draft, parent));
  const sample = new Query(async () => (storedId ? engine.call('typeSample', workspace.id, storedId) : {}));
  const place = $derived({ ...placeOf(draft, parent, stored?.type, sample.value), timeZone: workspace.timeZone });
  const change = (next: Partial<TypeDefinition>): void => onchange(withTypeChange(draft, next));
</script>

{#snippet section(title: string, text: string, content: Snippet)}
  <section class="stack" aria-label={title}>
    <div>
      <h2>{title}</h2>
      <p class="muted small">{text}</p>
    </div>
    {@render content()}
  </section>
{/snippet}
{#snippet attributeList()}<Attributes {draft} {parent} {types} {onchange} />{/snippet}
{#snippet keyList()}
  <Keys
    keys={definition.keys ?? []}
    inherited={parent?.keys ?? []}
    {attributes}
    invalid={submitted && lacksKey}
    onchange={(keys) => change({ keys })}
  />
  {#if submitted && lacksKey}<p class="problem small" role="alert">{t('types.needsKey')}</p>{/if}
{/snippet}
{#snippet checkList()}<Checks {definition} {parent} {place} onchange={change} />{/snippet}

<div class="editor stack">
  {#if !stored?.system}<TypeIdentity {draft} {types} {starts} {submitted} {onchange} />{/if}
  {#if keysFirst}{@render section(t('types.keys'), t('types.keysText'), keyList)}{/if}
  <div class="segmented" role="group" aria-label={t('types.parts')}>
    {#each ['definition', 'forms'] as const as each (each)}
      <button type="button" aria-pressed={part === each} onclick={() => (part = each)}>{t(`types.${each}`)}</button>
    {/each}
  </div>
  {#if part === 'forms'}
    <FormDesigner change={changeOf(draft)} {attributes} {place} onchange={(forms) => change({ forms })} />
  {:else if stored?.system}
    <SystemDefinition type={stored.type} />
  {:else}
    {@render section(
      t('types.attributes'),
      t(parent?.starts ? 'types.parametersText' : 'types.attributesText'),
      attributeList
    )}
    {#if !parent?.starts && !keysFirst}{@render section(t('types.keys'), t('types.keysText'), keyList)}{/if}
    {@render section(t('types.checks'), t('types.checksText'), checkList)}
  {/if}
</div>

<style>
  .editor {
    gap: 18px;
  }
  .segmented {
    justify-self: start;
  }
  h2 {
    font-size: 14px;
    font-weight: 600;
  }
</style>
