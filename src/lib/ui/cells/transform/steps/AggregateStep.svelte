<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Plus from '@lucide/svelte/icons/plus';
  import { message } from '$lib/messages/message';
  import { freeName } from '$lib/core/free-name';
  import { Attempt } from '../../../common/attempt.svelte';
  import IconButton from '../../../common/IconButton.svelte';
  import Notice from '../../../common/Notice.svelte';
  import { t } from '../../../preferences.svelte';
  import { getCellEditor } from '../../cell-view';
  import { undoesTyping } from '../../fields/undoes-typing';
  import FieldGroup from '../FieldGroup.svelte';
  import NamesField from '../NamesField.svelte';
  import { mapOf, withKeyRenamed } from '../../written';
  import SkipUnknown from './SkipUnknown.svelte';
  import { columnNames, type StepProps } from './step-props';
  import { summaryOptions } from './summary-options';

  let { at, fields }: StepProps = $props();
  const editor = getCellEditor();
  const renaming = new Attempt();
  const values = $derived(mapOf<{ take?: string; of?: string } | null>(editor.get(at('values'))));
  const names = $derived(Object.keys(values));

  function add(): void {
    const of = fields.findLast(({ type }) => type === 'decimal' || type === 'integer')?.name;
    const name = freeName(of ? 'total' : 'count', [...names, ...columnNames(fields)]);
    editor.set(at('values', name), of ? { take: 'sum', of } : { take: 'count' });
  }

  /** A name that is empty or taken cannot be a key, so the old one stays. */
  function rename(old: string, input: HTMLInputElement): void {
    const name = input.value.trim();
    const path = at('values');
    const declare = (): void => {
      const now = mapOf(editor.get(path));
      if (old in now) editor.set(path, withKeyRenamed(now, old, name));
    };
    if (!name || names.includes(name)) input.value = old;
    else void renaming.run(() => editor.rename({ step: Number(path[1]), from: old, to: name }, declare));
  }
</script>

<NamesField
  path={at('by')}
  label={t('shape.groupBy')}
  hint={message('shape.groupByHint')}
  names={columnNames(fields)}
/>
<FieldGroup path={at('values')} label={t('shape.totals')}>
  {#each names as name, index (index)}
    <div class="total">
      <input
        class="mono"
        aria-label={t('shape.totalName', { number: index + 1 })}
        value={name}
        onchange={({ currentTarget }) => rename(name, currentTarget)}
        onkeydown={undoesTyping(name)}
      />
      <select
        aria-label={t('shape.summaryOf', { name })}
        bind:value={() => values[name]?.take, (take) => editor.set(at('values', name, 'take'), take)}
      >
        {#each summaryOptions() as { value, label } (value)}<option {value}>{label}</option>{/each}
      </select>
      <select
        aria-label={t('shape.fieldOf', { name })}
        bind:value={() => values[name]?.of ?? '', (of) => editor.set(at('values', name, 'of'), of || undefined)}
      >
        <option value="">{t(values[name]?.take === 'count' ? 'shape.allRows' : 'app.choose')}</option>
        {#each fields as field (field.name)}<option>{field.name}</option>{/each}
      </select>
      <IconButton
        icon={X}
        label={t('shape.remove', { name })}
        onclick={() => editor.set(at('values', name), undefined)}
      />
    </div>
  {/each}
  {#if renaming.error}<Notice of={renaming.error} />{/if}
  <div><button type="button" class="button quiet" onclick={add}><Plus size={14} />{t('shape.addTotal')}</button></div>
</FieldGroup>
<SkipUnknown {at} />

<style>
  .total {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 190px)) max-content;
    align-items: center;
    gap: 6px;
  }
</style>
