<!-- @component Makes, edits or deletes one item of the library. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import { SCALAR_TYPES } from '$lib/core/values/value';
  import type { LibraryItem } from '$lib/services/formulas/library';
  import type { ItemKind } from '$lib/services/types/uses';
  import type { LibraryEntry } from '$lib/services/formulas/formulas';
  import { Attempt } from '../common/attempt.svelte';
  import CodeEditor from '../common/CodeEditor.svelte';
  import Confirm from '../common/Confirm.svelte';
  import CounterField from '../cells/set/CounterField.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Field from '../common/Field.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { idFrom, idMistake, reworded } from '../common/naming';
  import UseList from '../types/UseList.svelte';
  import FormulaInput from '../formula/FormulaInput.svelte';
  import LibraryFormulaFields from './LibraryFormulaFields.svelte';

  interface Props {
    kind: ItemKind;
    entry?: LibraryEntry;
    others: LibraryItem[];
    onclose(): void;
  }

  const BLANK: { [Kind in ItemKind]: LibraryItem<Kind> } = {
    formula: { id: '', formula: '' },
    variable: { id: '', type: 'text' },
    script: { id: '', code: 'return rows;\n' }
  };

  let { kind, entry, others, onclose }: Props = $props();
  const workspace = getWorkspace();
  const attempt = new Attempt();
  const folderList = $props.id();
  const original = $derived(entry?.item ?? BLANK[kind]);
  let item: LibraryItem = $derived(original);
  let deleting = $state(false);
  const name = $derived(words(item.name ?? ''));
  const taken = $derived(others.flatMap(({ id }) => (id === entry?.item.id ? [] : id)));
  const suggested = (text: string): string => text && idFrom(text.toUpperCase(), taken, kind.toUpperCase());
  const set = (change: Partial<LibraryItem>): void => void (item = { ...item, ...change } as LibraryItem);

  function rename(text: string): void {
    set({
      id: !entry && item.id === suggested(name) ? suggested(text) : item.id,
      name: reworded(item.name, text, language())
    });
  }

  async function store(next?: LibraryItem): Promise<void> {
    await engine.call('storeLibraryItem', workspace.id, kind, next, entry?.item);
    onclose();
  }

  const save = (): Promise<boolean> => attempt.run(() => store({ ...item, folder: item.folder?.trim() || undefined }));
</script>

<Dialog
  title={entry ? words(entry.item.name || entry.item.id) : t(`library.new.${kind}`)}
  width={680}
  edited={item !== original}
  {onclose}
  onsubmit={save}
>
  <div class="fields">
    <Field label={t('app.name')}>
      {#snippet children(control)}<input {...control} bind:value={() => name, rename} />{/snippet}
    </Field>
    <Field label={t('types.id')} problem={item.id && !attempt.busy ? idMistake(item.id, taken) : undefined}>
      {#snippet children(control)}
        <input {...control} class="mono" spellcheck="false" bind:value={() => item.id, (id) => set({ id })} />
      {/snippet}
    </Field>
    <Field label={t('library.folder')}>
      {#snippet children(control)}
        <input
          {...control}
          list={folderList}
          autocomplete="off"
          bind:value={() => item.folder ?? '', (folder) => set({ folder })}
        />
        <datalist id={folderList}>
          {#each new Set(others.flatMap(({ folder }) => folder ?? [])) as value (value)}<option {value}></option>{/each}
        </datalist>
      {/snippet}
    </Field>
    {#if 'formula' in item}
      <LibraryFormulaFields {item} onchange={set} />
    {:else if 'type' in item}
      {const variable = $derived(item)}
      <Field label={t('types.valueType')}>
        {#snippet children(control)}
          <select {...control} bind:value={() => variable.type, (type) => set({ type })}>
            {#each SCALAR_TYPES as type (type)}<option value={type}>{t(`type.${type}`)}</option>{/each}
          </select>
        {/snippet}
      </Field>
      <Field label={t('types.default')} wide>
        {#snippet children({ id })}
          <FormulaInput
            {id}
            label={t('types.default')}
            value={variable.default ?? ''}
            place={{
              expects: { type: variable.type },
              timeZone: workspace.timeZone,
              open: /\battr\b/.test(variable.default ?? '')
            }}
            onchange={(text) => set({ default: text.trim() ? text : undefined })}
          />
        {/snippet}
      </Field>
      <label class="check wide">
        <input type="checkbox" bind:checked={() => !!variable.keep, (on) => set({ keep: on || undefined })} />
        {t('library.keep')}
      </label>
      {#if variable.keep}<CounterField {variable} onchange={(counter) => set({ counter })} />{/if}
    {:else}
      {const script = $derived(item)}
      <Field label={t('library.code')} hint={message('library.about.script')} wide>
        <CodeEditor
          label={t('library.code')}
          language="javascript"
          lines={10}
          value={script.code}
          onchange={(code) => set({ code })}
        />
      </Field>
    {/if}
  </div>
  {#if entry}
    <section aria-label={t('uses.title')}>
      <p class="muted small">{t('uses.title')}</p>
      <UseList uses={entry.uses} />
    </section>
  {/if}
  {#if attempt.error}<Notice of={attempt.error} />{/if}
  {#snippet actions()}
    {#if entry}<button type="button" class="button delete" onclick={() => (deleting = true)}>
        {t('app.delete')}
      </button>{/if}
    <button type="button" class="button" onclick={onclose}>{t('app.cancel')}</button>
    <button class="button primary" disabled={attempt.busy || !item.id}>{t(entry ? 'app.save' : 'app.create')}</button>
  {/snippet}
</Dialog>
{#if deleting}
  <Confirm
    title={t('types.deleteTitle', { name: name || item.id })}
    action={t('app.delete')}
    danger
    onconfirm={() => store()}
    onclose={() => (deleting = false)}
  />
{/if}
