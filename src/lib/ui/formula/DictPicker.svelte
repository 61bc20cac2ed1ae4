<!-- @component Picks a table, and for each part of its main key a value at hand or a stored row's. -->
<script lang="ts">
  import type { FormulaPlace } from '$lib/formula/place';
  import type { Vocabulary } from '$lib/services/formulas/formulas';
  import Field from '../common/Field.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import Insertion from './Insertion.svelte';
  import { CARET, valuesOfType } from './suggestions';

  interface Props {
    call: string;
    place: FormulaPlace;
    tables: Vocabulary['tables'];
    oninsert(text: string): void;
  }

  let { call, place, tables, oninsert }: Props = $props();
  const workspace = getWorkspace();
  const expected = $derived((typeof place.expects === 'object' && place.expects.to) || tables[0].id);
  let table = $derived(expected);
  const key = $derived(tables.find(({ id }) => id === table)?.key ?? []);
  const stored = new Query(() =>
    Promise.all(
      key.map(({ to }) => {
        const source = to ?? (key.length === 1 ? table : undefined);
        return source ? engine.call('mainKeys', workspace.id, source) : [];
      })
    )
  );
  let parts = $derived(key.map(() => ''));
  const text = $derived.by(() => {
    const gap = parts.indexOf('');
    return `${call}("${table}", ${parts.map((part, index) => (index === gap ? CARET : part || 'null')).join(', ')})`;
  });
</script>

<div class="fields">
  <Field label={t('palette.table')}>
    {#snippet children(control)}
      <select {...control} bind:value={table}>
        {#each tables as { id, label } (id)}<option value={id}>{words(label)}</option>{/each}
      </select>
    {/snippet}
  </Field>
  {#each key as { name, label, type }, index (name)}
    {const groups = $derived({
      [t('palette.atHand')]: valuesOfType(place, [type, 'text']),
      [t('palette.stored')]: (stored.value?.[index] ?? []).map((each) => JSON.stringify(each))
    })}
    <Field label={words(label)}>
      {#snippet children(control)}
        <select {...control} bind:value={() => parts[index], (part) => (parts = parts.with(index, part))}>
          <option value="">{t('app.choose')}</option>
          {#each Object.entries(groups).filter(([, options]) => options.length > 0) as [title, options] (title)}
            <optgroup label={title}>
              {#each options as each, at (at)}<option>{each}</option>{/each}
            </optgroup>
          {/each}
        </select>
      {/snippet}
    </Field>
  {/each}
</div>
<Insertion {text} {oninsert} />
