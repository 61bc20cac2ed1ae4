<!-- @component Shows what a pasted range would change in a stored table, writes it when asked, and then offers Undo. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { RowOutcome } from '$lib/cells/save/upsert';
  import { describeCounts } from '$lib/core/types/table';
  import { message } from '$lib/messages/message';
  import type { Paste } from '$lib/services/import/pasted-rows';
  import type { Pasted } from '$lib/services/import/table-paste';
  import DiffView, { DIFF_PAGE } from '../cells/save/DiffView.svelte';
  import ChoiceBox from '../cells/extract/ChoiceBox.svelte';
  import { Attempt } from '../common/attempt.svelte';
  import Dialog from '../common/Dialog.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine, Query } from '../engine.svelte';
  import { t, words } from '../preferences.svelte';
  import UndoDialog from '../runs/UndoDialog.svelte';
  import { getWorkspace } from '../workspace-context';
  import ColumnLinks from './ColumnLinks.svelte';

  let { given, onclose }: { given: Paste; onclose(): void } = $props();
  const workspace = getWorkspace();
  const attempt = new Attempt();
  let paste = $state.raw(untrack(() => given));
  let asked = $state<RowOutcome>();
  let from = $state(0);
  let done = $state.raw<Pasted>();
  let undoing = $state(false);
  const title = $derived(t('paste.into', { table: workspace.tableName(paste.table) }));
  const query = new Query(
    async () => {
      const of = paste;
      return done
        ? undefined
        : { of, ...(await engine.call('pastePreview', workspace.id, of, asked, from, DIFF_PAGE)) };
    },
    { live: true }
  );
  const run = new Query(async () => done && engine.call('runDetails', workspace.id, done.run), { live: true });
  const preview = $derived(query.error ? undefined : query.value);
  const counts = $derived(preview?.diff?.counts);
  const changes = $derived(counts ? counts.new + counts.changed : 0);
  const ready = $derived(preview?.of === paste && changes > 0 && !counts?.rejected && !attempt.busy);

  $effect(() => {
    if (run.value?.record.undoneAt !== undefined) onclose();
  });

  function answer(answers: Partial<Paste>): void {
    [paste, attempt.error] = [{ ...paste, ...answers }, undefined];
  }

  function apply(): void {
    if (!ready) return;
    const shown = { revision: preview!.revision, name: title };
    void attempt.run(async () => (done = await engine.call('applyPaste', workspace.id, paste, shown)));
  }
</script>

{#if done}
  <Notice tone="good" of={message('paste.done', { counts: describeCounts(done.counts) })}>
    {#each done.warnings as warning, index (index)}<p class="caution">{words(warning)}</p>{/each}
    <div class="row">
      <button class="button" onclick={() => (undoing = true)}>{t('paste.undo')}</button>
      <button class="button" onclick={onclose}>{t('app.dismiss')}</button>
    </div>
  </Notice>
  {#if undoing}<UndoDialog run={done.run} onclose={() => (undoing = false)} />{/if}
{:else}
  <Dialog
    {title}
    width={920}
    edited={false}
    {onclose}
    onsubmit={apply}
    submitButton={{ label: t('paste.apply'), disabled: !ready }}
  >
    {#if query.error}
      <Notice of={query.error} />
    {:else if !preview}
      <p class="muted">{t('app.loading')}</p>
    {:else}
      {const { headings, columns, attributes, refusal, question, diff, notes } = $derived(preview)}
      {#if headings !== undefined}
        <label class="check">
          <input
            type="checkbox"
            bind:checked={() => headings, (headings) => answer({ headings, links: {}, readings: {} })}
          />
          {t('paste.firstRow')}
        </label>
      {/if}
      <ColumnLinks
        {columns}
        {attributes}
        onlink={(at, to) => answer({ links: { ...paste.links, [at]: to }, readings: { ...paste.readings, [at]: {} } })}
      />
      {#if refusal}<Notice tone="warn" of={refusal} />{/if}
      {#if question}
        {const { column, choice } = $derived(question)}
        <ChoiceBox
          {choice}
          onchoose={(key, value) =>
            answer({ readings: { ...paste.readings, [column]: { ...paste.readings?.[column], [key]: value } } })}
        />
      {/if}
      {#each notes as note, index (index)}<p class="muted small">{words(note)}</p>{/each}
      {#if diff}
        <DiffView {diff} bind:asked bind:from labelled maxHeight="40dvh" />
        {#if counts?.rejected}<Notice of={message('paste.allOrNothing')} />
        {:else if changes === 0}<p role="status">{t('paste.nothingNew')}</p>{/if}
      {/if}
    {/if}
    {#if attempt.error}<Notice of={attempt.error} />{/if}
  </Dialog>
{/if}
