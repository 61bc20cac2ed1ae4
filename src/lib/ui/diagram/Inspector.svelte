<!-- @component The selected stage: its name, and its transitions as lists, which also serve the keyboard. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { CellDraft } from '$lib/notebook/draft';
  import type { Path } from '$lib/core/documents/document';
  import { setCellEditor } from '../cells/cell-view';
  import { SessionCell } from '../cells/editor.svelte';
  import FlowFields from '../cells/FlowFields.svelte';
  import Field from '../common/Field.svelte';
  import { labelText, relabelled } from '../cells/session/labels';
  import { getSession } from '../cells/session/session.svelte';
  import { language, t } from '../preferences.svelte';

  /** `onflow` is called after each change of a transition. */
  let { cell, first, onflow }: { cell: CellDraft; first: boolean; onflow(): void } = $props();
  const session = getSession();

  class Stage extends SessionCell {
    override set(path: Path, value: unknown): void {
      super.set(path, value);
      if (path[0] === 'next' || path[0] === 'onError') onflow();
    }
  }

  const editor = new Stage(
    session,
    untrack(() => cell.id)
  );
  setCellEditor(editor);
</script>

<Field label={t('editor.cellName')}>
  {#snippet children(control)}
    <input
      {...control}
      placeholder={cell.id}
      bind:value={
        () => labelText(cell.name, language()),
        (text) => editor.set(['name'], relabelled(cell.name, language(), text) || undefined)
      }
    />
  {/snippet}
</Field>
<FlowFields {cell} {editor} />
<div class="row">
  <button class="button" onclick={() => session.open(cell.id)}>{t('diagram.open')}</button>
  <button class="button" disabled={first} onclick={() => (session.set(['first'], cell.id), onflow())}>
    {t('diagram.makeFirst')}
  </button>
</div>
