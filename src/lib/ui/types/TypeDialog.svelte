<!-- @component Makes a type, perhaps from given columns, or edits one without leaving the page. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { RUN_TYPE } from '$lib/core/types/system-types';
  import type { Column } from '$lib/core/values/value';
  import Dialog from '../common/Dialog.svelte';
  import JobStatus from '../common/JobStatus.svelte';
  import Loaded from '../common/Loaded.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import { idMistake } from '../common/naming';
  import ReviewDialog from './ReviewDialog.svelte';
  import { TypeSaving } from './saving.svelte';
  import { draftOfType, newDraft, type TypeDraft } from './type-draft';
  import TypeEditor from './TypeEditor.svelte';

  interface Props {
    /** The type to edit. Without it, a new one is made. */
    type?: string;
    /** The new type's parent to begin with. */
    parent?: string;
    /** Limits a new type to a start type, or to a table. */
    starts?: boolean;
    columns?: readonly Column[];
    /** `columns` gives, by attribute id, the column that the attribute was made from. */
    onsaved?(id: string, columns: Record<string, string>): void;
    onclose(): void;
  }

  let { type, parent, starts, columns, onsaved, onclose }: Props = $props();
  const workspace = getWorkspace();
  const types = new Query(() => engine.call('typeEntries', workspace.id));
  let submitted = $state(false);
  let editor = $state<HTMLElement>();
  let edited = $state.raw<TypeDraft>();
  const draft = $derived.by(() => {
    const stored = types.value?.find((each) => each.type.id === type);
    return (
      edited ??
      (stored
        ? draftOfType(stored.definition)
        : newDraft(parent ?? (starts ? RUN_TYPE : undefined), $state.snapshot(columns)))
    );
  });
  /** A table made of a cell's columns is for a save, which matches rows by a key. */
  const lacksKey = $derived(
    Boolean(columns) && !draft.definition.parent && !draft.definition.keys?.some((key) => key.length > 0)
  );
  const saving = new TypeSaving(
    workspace.id,
    () => draft,
    ({ definition, origins }) => {
      onsaved?.(definition.id, origins);
      onclose();
    }
  );

  /** Saves, or moves to the first thing that is missing. */
  async function submit(): Promise<void> {
    const taken = types.value?.map((each) => each.type.id) ?? [];
    if (!lacksKey && (type || !idMistake(draft.definition.id, taken))) return saving.save();
    submitted = true;
    await tick();
    editor?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }
</script>

{#if types.settled}
  <Dialog
    title={t(type ? 'types.edit' : columns ? 'types.fromColumns' : 'types.new')}
    width={900}
    edited={edited !== undefined}
    {onclose}
  >
    <Loaded query={types}>
      {#snippet children(types)}
        <div bind:this={editor}>
          <TypeEditor
            {draft}
            {types}
            {starts}
            {submitted}
            {lacksKey}
            keysFirst={Boolean(columns)}
            onchange={(next) => (edited = next)}
          />
        </div>
      {/snippet}
    </Loaded>
    <JobStatus job={saving} label={t('types.saving')} />
    {#snippet actions()}
      <button type="button" class="button" onclick={onclose}>{t('app.cancel')}</button>
      <!-- Not a submit button: Enter in one of so many fields does not mean that the design is done. -->
      <button type="button" class="button primary" disabled={saving.busy} onclick={submit}>
        {t(type ? 'app.save' : 'app.create')}
      </button>
    {/snippet}
  </Dialog>
{/if}
<ReviewDialog {saving} />
