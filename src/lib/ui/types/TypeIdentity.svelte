<!-- @component A type's name, and its id and parent, which are fixed once it is saved. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import { withoutPlaces } from '$lib/core/types/type-edits';
  import type { TypeEntry } from '$lib/services/types/type-editor';
  import Field from '../common/Field.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { idFrom, idMistake, reworded } from '../common/naming';
  import { withTypeChange, type TypeDraft } from './type-draft';

  interface Props {
    draft: TypeDraft;
    types: TypeEntry[];
    starts?: boolean;
    submitted?: boolean;
    onchange(draft: TypeDraft): void;
  }

  let { draft, types, starts, submitted, onchange }: Props = $props();
  const { definition, was } = $derived(draft);
  const taken = $derived(types.map(({ type }) => type.id));
  const name = $derived(words(definition.name ?? ''));
  const parents = $derived(
    types.flatMap(({ type }) => (was || starts === undefined || type.starts === starts ? type : []))
  );
  const mistake = $derived(
    was || !(definition.id || (submitted && name)) ? undefined : idMistake(definition.id, taken)
  );
  const suggested = (text: string): string => text && idFrom(text, taken, 'Type');

  function rename(text: string): void {
    const id = !was && definition.id === suggested(name) ? suggested(text) : definition.id;
    onchange(withTypeChange(draft, { id, name: reworded(definition.name, text, language()) }));
  }

  /** What named the old parent's attributes goes with it. A start type has no keys. */
  function reparent(id: string): void {
    const gone = parents.find((each) => each.id === definition.parent)?.attributes.map(({ name }) => name) ?? [];
    const lost = gone.filter((name) => !(name in (definition.attributes ?? {})));
    const keys = parents.find((each) => each.id === id)?.starts
      ? undefined
      : definition.keys?.map((key) => key.filter((name) => !lost.includes(name)));
    onchange(
      withTypeChange(draft, { ...withoutPlaces(definition, lost), parent: id || undefined, omit: undefined, keys })
    );
  }
</script>

<div class="identity">
  <Field
    label={t('types.typeName')}
    problem={submitted && !name && !definition.id ? message('types.needsName') : undefined}
  >
    {#snippet children(control)}<input {...control} bind:value={() => name, rename} />{/snippet}
  </Field>
  <Field label={t('types.typeId')} problem={mistake} hint={was ? undefined : message('types.fixedHint')}>
    {#snippet children(control)}
      <input
        {...control}
        class="mono"
        spellcheck="false"
        disabled={!!was}
        bind:value={() => definition.id, (id) => onchange(withTypeChange(draft, { id }))}
      />
    {/snippet}
  </Field>
  <Field
    label={t('types.parent')}
    hint={was ? undefined : message(starts === false ? 'types.fixedHint' : 'types.parentHint')}
  >
    {#snippet children(control)}
      <select {...control} disabled={!!was} bind:value={() => definition.parent ?? '', reparent}>
        {#if was || !starts}<option value="">{t('types.noParent')}</option>{/if}
        {#each parents as { id, label } (id)}<option value={id}>{words(label)}</option>{/each}
      </select>
    {/snippet}
  </Field>
</div>

<style>
  .identity {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(190px, 100%), 1fr));
    gap: 10px 12px;
  }
  .identity :is(input, select):disabled {
    opacity: 1;
    border-color: var(--line);
    background: var(--panel);
    color: var(--muted);
  }
</style>
