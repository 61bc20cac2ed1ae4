<!-- @component A cell's YAML. Text that would leave no cell to show stays here, with its mistake, and changes nothing. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { CellDraft } from '$lib/notebook/draft';
  import type { Message } from '$lib/messages/message';
  import { fail, inField, reasonOf } from '$lib/core/error';
  import CodeEditor from '../common/CodeEditor.svelte';
  import Notice from '../common/Notice.svelte';
  import { engine } from '../engine.svelte';
  import { cellSource, replaceCell } from './session/cell-edits';
  import { getSession } from './session/session.svelte';
  import { t } from '../preferences.svelte';

  let { cell }: { cell: CellDraft } = $props();
  const session = getSession();
  let text = $state('');
  let error = $state.raw<Message>();
  /** A new id redraws the whole cell, so it waits until the user leaves the text. */
  let renamed: CellDraft | undefined;
  let applied: CellDraft | undefined;

  // The text follows the cell, unless the cell is following the text.
  $effect.pre(() => {
    if (cell === applied) return;
    applied = cell;
    [text, error, renamed] = [
      untrack(() => cellSource(session.document.source!, session.indexOf(cell.id))),
      undefined,
      undefined
    ];
  });

  async function take(typed: string): Promise<void> {
    text = typed;
    try {
      const read = await engine.call('checkCellSource', typed);
      if (typed !== text) return;
      if (read.id !== cell.id && session.cell(read.id)) inField('id', () => fail('notebook.repeatedId'));
      [error, renamed] = [undefined, read.id === cell.id ? undefined : read];
      if (!renamed) apply(read);
    } catch (failure) {
      if (typed === text) [error, renamed] = [reasonOf(failure), undefined];
    }
  }

  function apply(read: CellDraft): void {
    const { id } = cell;
    for (const open of [session.editing, session.inSource]) open.add(read.id);
    session.document.edit((yaml, draft) => replaceCell(yaml, draft, session.indexOf(id), text, read), `source ${id}`);
    applied = session.cell(read.id);
  }
</script>

<div class="stack" onfocusout={() => renamed && apply(renamed)}>
  <CodeEditor value={text} language="yaml" label={t('editor.sourceOf')} lines={4} invalid={!!error} onchange={take} />
  {#if error}<Notice of={error}><p>{t('editor.notApplied')}</p></Notice>{/if}
</div>
