<!-- @component A library formula's base type and text. The base type gives it names to complete, and values to try. -->
<script lang="ts">
  import type { FormulaPlace } from '$lib/formula/place';
  import { message } from '$lib/messages/message';
  import type { LibraryItem } from '$lib/services/formulas/library';
  import Field from '../common/Field.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { draftOfType, placeOf } from '../types/type-draft';
  import FormulaInput from '../formula/FormulaInput.svelte';

  type Item = LibraryItem<'formula'>;

  let { item, onchange }: { item: Item; onchange(change: Partial<Item>): void } = $props();
  const workspace = getWorkspace();
  const types = new Query(() => engine.call('typeEntries', workspace.id));
  const base = $derived(item.base);
  const sample = new Query(async () => ({
    base,
    values: base ? await engine.call('typeSample', workspace.id, base) : {}
  }));
  const place = $derived.by((): FormulaPlace => {
    const type = types.value?.find((each) => each.type.id === base)?.type;
    const { timeZone } = workspace;
    if (!type) return { open: true, timeZone };
    // An empty child has just the attributes of its parent.
    const values = sample.value?.base === base ? sample.value?.values : {};
    return { ...placeOf(draftOfType({ id: type.id }), type, type, values), timeZone };
  });
</script>

<Field label={t('library.base')} hint={message(base ? 'library.baseHint' : 'library.noBaseHint')} wide>
  {#snippet children(control)}
    <select {...control} bind:value={() => base ?? '', (id) => onchange({ base: id || undefined })}>
      <option value="">{t('library.noBase')}</option>
      {#each types.value ?? [] as { type } (type.id)}<option value={type.id}>{words(type.label)}</option>{/each}
    </select>
  {/snippet}
</Field>
<Field label={t('library.formula')} hint={item.id ? message('library.callHint', { id: item.id }) : undefined} wide>
  {#snippet children({ id })}
    <FormulaInput
      {id}
      label={t('library.formula')}
      value={item.formula}
      {place}
      multiline
      onchange={(formula) => onchange({ formula })}
    />
  {/snippet}
</Field>
