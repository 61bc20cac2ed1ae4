<!-- @component A type's designed form, with a choice where it has several. It shows highlights and advice by itself. -->
<script lang="ts">
  import type { Entries } from '$lib/validation/form';
  import type { Violation } from '$lib/validation/row-rules';
  import { fieldsIn } from '$lib/core/types/form-items';
  import type { FormItem } from '$lib/core/types/form-layout';
  import type { Form, FormHints } from '$lib/services/types/forms';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import FieldInput from './FieldInput.svelte';
  import FormItems from './FormItems.svelte';

  interface Props {
    form: Form;
    entries: Entries;
    /** What stops the entries from being used. Without it, the form checks them as they are typed. */
    violations?: Violation[];
    /** Unlike disabling, this keeps the focus where it is. */
    readonly?: boolean;
    /** Whether a form that nobody has designed puts its fields side by side, as a start form does. */
    across?: boolean;
    onchange(entries: Entries): void;
  }

  const NO_HINTS: FormHints = { advice: [], colors: {} };

  let { form, entries, violations, readonly = false, across = false, onchange }: Props = $props();
  const workspace = getWorkspace();
  let chosen = $state<string>();
  const layout = $derived(form.layouts.find(({ id }) => id === chosen) ?? form.layouts[0]);
  const hints = new Query(() => {
    const { type, timeZone, draft } = form;
    return engine.call('formHints', workspace.id, { type, timeZone, draft }, $state.snapshot(layout), { ...entries });
  });
  const { advice, colors } = $derived((!hints.error && hints.value) || NO_HINTS);
  const wrong = $derived(violations ?? hints.value?.violations ?? []);

  /** An attribute that the form leaves out appears once it is at fault, and then stays, or it could not be mended. */
  let blamed: string[] = [];
  const items = $derived.by((): FormItem[] => {
    const placed = fieldsIn(layout.items).map(({ attribute }) => attribute);
    blamed = [...new Set([...blamed, ...wrong.flatMap(({ fields }) => fields.slice(0, 1))])];
    return [...layout.items, ...blamed.flatMap((attribute) => (placed.includes(attribute) ? [] : { attribute }))];
  });
  const general = (list: Violation[]): string[] =>
    list.flatMap(({ fields, message }) => (shows(fields[0]) ? [] : words(message)));
  const shows = (name?: string): boolean => fieldsIn(items).some(({ attribute }) => attribute === name);
</script>

<div class="type-form">
  {#if form.layouts.length > 1}
    <div class="segmented" role="group" aria-label={t('forms.choice')}>
      {#each form.layouts as { id, name } (id)}
        <button type="button" aria-pressed={id === layout.id} onclick={() => (chosen = id)}>{words(name ?? id)}</button>
      {/each}
    </div>
  {/if}
  <FormItems items={across && !form.designed ? [{ box: 'row', items }] : items}>
    {#snippet field(attribute)}
      {const found = $derived(form.fields.find(({ name }) => name === attribute))}
      {#if found}
        <FieldInput
          field={found}
          timeZone={form.timeZone}
          entry={entries[attribute] ?? ''}
          violations={wrong}
          {advice}
          color={colors[attribute]}
          {readonly}
          onchange={(entry) => onchange({ ...entries, [attribute]: entry })}
        />
      {/if}
    {/snippet}
  </FormItems>
  {#each general(wrong) as text, index (index)}<p class="problem small" role="alert">{text}</p>{/each}
  {#each general(advice) as text, index (index)}<p class="caution small" role="status">{text}</p>{/each}
</div>

<style>
  .type-form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    min-width: 0;
  }
  .segmented {
    flex-wrap: wrap;
    justify-self: start;
  }
</style>
