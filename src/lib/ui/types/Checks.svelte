<!-- @component A type's checks, in the order in which they run. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import type { FormulaPlace } from '$lib/formula/place';
  import { namesIn } from '$lib/core/documents/formula-text';
  import type { ObjectType } from '$lib/core/types/object-type';
  import type { Check, TypeDefinition } from '$lib/core/types/type-definition';
  import Field from '../common/Field.svelte';
  import Menu from '../common/Menu.svelte';
  import type { MenuItem } from '../common/menu';
  import TextInput from '../common/TextInput.svelte';
  import FormulaInput from '../formula/FormulaInput.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { reworded } from '../common/naming';
  import { swapped } from './type-draft';

  interface Props {
    definition: TypeDefinition;
    parent?: ObjectType;
    place: FormulaPlace;
    onchange(change: Partial<TypeDefinition>): void;
  }

  let { definition, parent, place, onchange }: Props = $props();
  const checks = $derived(definition.checks ?? []);
  const inherited = $derived(
    parent?.checks.filter(({ formula }) => !namesIn(formula).some((name) => definition.omit?.includes(name))) ?? []
  );
  const stops = $derived(parent?.stopAdvisory ?? false);
  const set = (index: number, change: Partial<Check>): void =>
    onchange({ checks: checks.with(index, { ...checks[index], ...change }) });

  const actions = (index: number): MenuItem[] => [
    {
      label: t('types.moveUp'),
      icon: ArrowUp,
      disabled: index === 0,
      run: () => onchange({ checks: swapped(checks, index, index - 1) })
    },
    {
      label: t('types.moveDown'),
      icon: ArrowDown,
      disabled: index === checks.length - 1,
      run: () => onchange({ checks: swapped(checks, index, index + 1) })
    },
    { label: t('app.remove'), icon: Trash, danger: true, run: () => onchange({ checks: checks.toSpliced(index, 1) }) }
  ];
</script>

{#each inherited as { formula, message }, index (index)}
  <p class="small">
    <code>{formula}</code> <span class="muted">{words(message)}</span>
    <span class="badge">{t('types.fromParent')}</span>
  </p>
{/each}
{#each checks as check, index (index)}
  <div class="rule card" role="group" aria-label={t('types.checkNumber', { number: index + 1 })}>
    <Field label={t('types.condition')} wide>
      {#snippet children({ id })}
        <FormulaInput
          {id}
          label={t('types.condition')}
          value={check.formula}
          place={{ ...place, expects: 'condition' }}
          onchange={(formula) => set(index, { formula })}
        />
      {/snippet}
    </Field>
    <Field label={t('types.message')}>
      {#snippet children(control)}
        <TextInput
          {...control}
          value={words(check.message)}
          oninput={(text) => set(index, { message: reworded(check.message, text, language()) ?? '' })}
        />
      {/snippet}
    </Field>
    <Field label={t('types.severity')}>
      {#snippet children(control)}
        <select
          {...control}
          bind:value={
            () => (check.advisory ? 'advisory' : 'mandatory'),
            (kind) => set(index, { advisory: kind === 'advisory' || undefined })
          }
        >
          <option value="mandatory">{t('types.mandatory')}</option>
          <option value="advisory">{t('types.advisory')}</option>
        </select>
      {/snippet}
    </Field>
    <div class="menu"><Menu label={t('types.checkActions')} items={actions(index)} /></div>
  </div>
{/each}
<div class="row">
  <button type="button" class="button" onclick={() => onchange({ checks: [...checks, { formula: '', message: '' }] })}>
    <Plus size={15} />{t('types.addCheck')}
  </button>
  {#if [...inherited, ...checks].some(({ advisory }) => advisory)}
    <label class="check">
      <input
        type="checkbox"
        bind:checked={
          () => definition.stopAdvisory ?? stops, (on) => onchange({ stopAdvisory: on === stops ? undefined : on })
        }
      />
      {t('types.stopAdvisory')}
    </label>
  {/if}
</div>

<style>
  .rule {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    gap: 8px;
    padding: 10px 12px 12px;
  }
  .rule > :global(.wide) {
    grid-column: 1 / -1;
  }
  .menu {
    position: absolute;
    top: 1px;
    right: 8px;
  }
  .row {
    gap: 8px 16px;
  }
  @media (max-width: 520px) {
    .rule {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
