<!-- @component The inputs of a type's attributes, each with what is wrong with it. -->
<script lang="ts">
  import type { Entries } from '$lib/engine/form';
  import type { Violation } from '$lib/engine/row-rules';
  import type { FormField } from '$lib/worker/forms';
  import { t, words } from '../preferences.svelte';

  interface Props {
    fields: FormField[];
    entries: Entries;
    violations: Violation[];
    /** Unlike disabling, this keeps the focus where it is. */
    readonly?: boolean;
    onchange(entries: Entries): void;
  }

  let { fields, entries, violations, readonly = false, onchange }: Props = $props();
  const form = $props.id();

  /** A half-typed date field gives empty text. This stands in for it, so that it is refused and not taken for null. */
  const HALF_TYPED = '__.__.____';

  function take(name: string, { value, validity }: HTMLInputElement | HTMLSelectElement): void {
    const entry = validity.badInput ? HALF_TYPED : value;
    if (entry !== (entries[name] ?? '')) onchange({ ...entries, [name]: entry });
  }
</script>

{#each fields as { name, label, type, required, choices } (name)}
  {const id = $derived(`${form}-${name}`)}
  {const own = $derived(violations.filter((violation) => violation.fields[0] === name))}
  {const changed = $derived((event: { currentTarget: HTMLInputElement | HTMLSelectElement }) =>
    take(name, event.currentTarget)
  )}
  {const control = $derived({
    id,
    value: entries[name] === HALF_TYPED ? '' : (entries[name] ?? ''),
    'aria-required': required,
    'aria-invalid': violations.some((violation) => violation.fields.includes(name)),
    'aria-describedby': own.length > 0 ? `${id}-why` : undefined,
    oninput: changed
  })}
  <div class="field">
    <label for={id} class={{ required }}>{words(label)}</label>
    {#if type === 'boolean'}
      <select {...control} disabled={readonly}>
        <option value=""></option>
        <option value="true">{t('table.true')}</option>
        <option value="false">{t('table.false')}</option>
      </select>
    {:else}
      <!-- A date field sends no input event while it stays incomplete. -->
      <input
        {...control}
        {readonly}
        onkeydown={changed}
        onkeyup={changed}
        onblur={changed}
        type={type === 'date' ? 'date' : 'text'}
        max={type === 'date' ? '9999-12-31' : undefined}
        placeholder={type === 'datetime' ? '2024-12-31 23:59' : undefined}
        list={choices && `${id}-choices`}
        autocomplete="off"
      />
    {/if}
    {#if choices}
      <datalist id="{id}-choices">
        {#each choices as choice, index (index)}<option value={choice}></option>{/each}
      </datalist>
    {/if}
    {#if own.length > 0}
      <p id="{id}-why" class="why small" role="alert">{own.map((violation) => words(violation.message)).join(' ')}</p>
    {/if}
  </div>
{/each}
{#each violations.filter((violation) => violation.fields.length === 0) as violation, index (index)}
  <p class="why whole small" role="alert">{words(violation.message)}</p>
{/each}

<style>
  input,
  select {
    width: 100%;
  }
  .field :global([aria-invalid='true']) {
    border-color: var(--bad);
  }
  .required::after {
    content: ' *' / '';
  }
  .why {
    color: var(--bad);
    overflow-wrap: anywhere;
  }
  .whole {
    width: 100%;
  }
</style>
