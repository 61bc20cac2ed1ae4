<script lang="ts">
  import type { NotebookDraft } from '$lib/notebook/draft';
  import { message } from '$lib/messages/message';
  import { SCALAR_TYPES } from '$lib/core/values/value';
  import type { VariableView } from '$lib/services/notebooks/variables';
  import { Attempt } from '../../common/attempt.svelte';
  import Field from '../../common/Field.svelte';
  import Sentence from '../../common/Sentence.svelte';
  import TextInput from '../../common/TextInput.svelte';
  import { displayValue } from '../../display';
  import { engine } from '../../engine.svelte';
  import FormulaInput from '../../formula/FormulaInput.svelte';
  import { links } from '../../links';
  import { language, t } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import CounterField from './CounterField.svelte';
  import { undoesTyping } from '../fields/undoes-typing';

  interface Props {
    entry: NonNullable<NotebookDraft['variables']>[number];
    view?: VariableView;
    timeZone: string;
    set(key: string, value: unknown): void;
    rename(to: string): Promise<void>;
  }

  let { entry, view, timeZone, set, rename }: Props = $props();
  const workspace = getWorkspace();
  const saving = new Attempt();
  const renaming = new Attempt();
  const variable = $derived(view?.variable);
  // The input of a default tells what is wrong with it.
  const problem = $derived(variable && !('use' in entry) ? undefined : view?.problem);

  function keep(text: string): Promise<boolean> {
    return saving.run(() => engine.call('setKeptValue', workspace.id, variable!, text, timeZone));
  }
</script>

{#if 'use' in entry}
  <div class="field wide">
    <span class="small muted">{t('variable.use')}</span>
    <p class="row shared">
      <a class="mono" href={links.library(workspace.id)}>{entry.use}</a>
      {#if variable}<span class="badge">{t(`type.${variable.type}`)}</span>{/if}
    </p>
    {#if problem}<p class="small problem"><Sentence of={problem} /></p>{/if}
  </div>
{:else}
  <Field label={t('set.variable')} problem={renaming.error ?? problem}>
    {#snippet children(control)}
      <input
        {...control}
        class="mono"
        spellcheck="false"
        value={entry.id}
        onchange={({ currentTarget }) => renaming.run(() => rename(currentTarget.value.trim()))}
        oninput={() => (renaming.error = undefined)}
        onkeydown={undoesTyping(entry.id)}
      />
    {/snippet}
  </Field>
  <Field label={t('variable.type')}>
    {#snippet children(control)}
      <select {...control} bind:value={() => entry.type, (type) => set('type', type)}>
        {#each SCALAR_TYPES as type (type)}<option value={type}>{t(`type.${type}`)}</option>{/each}
      </select>
    {/snippet}
  </Field>
  <Field wide label={t('variable.default')}>
    {#snippet children({ id })}
      <FormulaInput
        {id}
        label={t('variable.default')}
        value={String(entry.default ?? '')}
        place={{ attributes: view?.attributes, timeZone, expects: { type: entry.type } }}
        onchange={(text) => set('default', text || undefined)}
      />
    {/snippet}
  </Field>
  <label class="check keep">
    <input type="checkbox" bind:checked={() => entry.keep ?? false, (on) => set('keep', on || undefined)} />
    {t('variable.keep')}
  </label>
  {#if entry.keep}<CounterField variable={entry} onchange={(counter) => set('counter', counter)} />{/if}
{/if}
{#if variable?.key}
  <Field
    label={t('variable.kept')}
    hint={view?.kept === undefined ? undefined : message('variable.keptHint')}
    problem={saving.error}
  >
    {#snippet children(control)}
      <TextInput
        {...control}
        class="mono"
        lines={variable.type === 'text'}
        placeholder={t('variable.notKept')}
        value={variable.type === 'datetime'
          ? displayValue(view?.kept ?? null, variable, language(), timeZone)
          : String(view?.kept ?? '')}
        onchange={keep}
      />
    {/snippet}
  </Field>
{/if}

<style>
  .shared,
  .keep {
    min-height: 30px;
  }
  .keep {
    align-self: start;
    margin-top: 22px;
  }
</style>
