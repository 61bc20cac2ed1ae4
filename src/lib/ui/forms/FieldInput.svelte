<!-- @component The input of one attribute, with its highlight and what is wrong with it. -->
<script lang="ts">
  import type { Violation } from '$lib/engine/row-rules';
  import type { FormField } from '$lib/worker/forms';
  import { language, t, words } from '../preferences.svelte';
  import { Typing } from './typing';

  interface Props {
    field: FormField;
    entry: string;
    violations: Violation[];
    advice: Violation[];
    color?: string;
    readonly: boolean;
    onchange(entry: string): void;
  }

  let { field, entry, violations, advice, color, readonly, onchange }: Props = $props();
  const id = $props.id();
  const typing = new Typing(language);
  const { name, label, type, required, choices } = $derived(field);
  const wording = (list: Violation[]): string =>
    list.flatMap(({ fields, message }) => (fields[0] === name ? words(message) : [])).join(' ');
  const [why, caution] = $derived([wording(violations), wording(advice)]);

  /** A half-typed date field gives empty text. This stands in for it, so that it is refused and not taken for null. */
  const HALF_TYPED = '__.__.____';

  function changed({ currentTarget }: { currentTarget: HTMLInputElement | HTMLSelectElement }): void {
    const typed = currentTarget.validity.badInput ? HALF_TYPED : typing.entry(currentTarget.value, field);
    if (typed !== entry) onchange(typed);
  }

  const control = $derived({
    id,
    value: entry === HALF_TYPED ? '' : typing.text(entry, field),
    'aria-required': required,
    'aria-invalid': violations.some(({ fields }) => fields.includes(name)),
    'aria-describedby': why || caution ? `${id}-why` : undefined,
    oninput: changed
  });
</script>

<div class={['field', { highlighted: color }]} style:--highlight={color}>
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
  {#if why}
    <p id="{id}-why" class="problem small" role="alert">{why}</p>
  {:else if caution}
    <p id="{id}-why" class="caution small" role="status">{caution}</p>
  {/if}
</div>

<style>
  input,
  select {
    width: 100%;
    min-width: 0;
  }
  .field :global([aria-invalid='true']) {
    border-color: var(--bad);
  }
  /* Any colour can be chosen, so it tints the field and leaves the text readable. */
  .field.highlighted :is(input, select) {
    border-color: var(--highlight);
    background: color-mix(in srgb, var(--highlight) 16%, var(--page));
    box-shadow: inset 3px 0 var(--highlight);
  }
  .required::after {
    content: ' *' / '';
  }
</style>
