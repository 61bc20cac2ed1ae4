<!-- @component Where an attribute's value comes from: a field, picked from a list, or a formula. -->
<script lang="ts">
  import type { Column } from '$lib/core/values/value';
  import type { FormulaPlace } from '$lib/services/formulas/formulas';
  import FormulaInput from '../../formula/FormulaInput.svelte';
  import { t } from '../../preferences.svelte';

  interface Props {
    attribute: string;
    value: string | undefined;
    fields: readonly Column[];
    place: FormulaPlace;
    /** The words for having no source. */
    absent: string;
    invalid?: boolean;
    onchange(value: string | undefined): void;
  }

  const [NONE, FORMULA] = [-1, -2];

  let { attribute, value, fields, place, absent, invalid = false, onchange }: Props = $props();
  /** A formula stays one while it is typed, even where it passes through a field's name. */
  let typing = $state(false);
  const index = $derived(fields.findIndex(({ name }) => name === value));
  const chosen = $derived(typing || (value && index < 0) ? FORMULA : index);

  function choose(choice: number): void {
    typing = choice === FORMULA;
    if (!typing) onchange(fields[choice]?.name);
  }

  function type(text: string): void {
    typing = true;
    onchange(text || undefined);
  }
</script>

<div class="source">
  <select
    class={{ muted: chosen === NONE }}
    aria-label={t('saving.sourceOf', { attribute })}
    aria-invalid={invalid}
    bind:value={() => chosen, choose}
  >
    <option value={NONE}>{absent}</option>
    {#each fields as { name }, at (name)}<option value={at}>{name}</option>{/each}
    <option value={FORMULA}>{t('saving.formula')}</option>
  </select>
  {#if chosen === FORMULA}
    <FormulaInput
      value={value ?? ''}
      label={t('saving.formulaOf', { attribute })}
      place={{ ...place, mapping: true }}
      onchange={type}
    />
  {/if}
</div>

<style>
  .source {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
  }
</style>
