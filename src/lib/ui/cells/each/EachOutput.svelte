<script lang="ts">
  import { message } from '$lib/messages/message';
  import Sentence from '../../common/Sentence.svelte';
  import { t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import RowsOutput from '../RowsOutput.svelte';

  let { cell, editor }: CellProps<'each'> = $props();
  const outline = $derived(editor.look?.loop);
  const summary = $derived(editor.look?.preview.summary);
</script>

<div class="stack">
  {#if outline?.body.length}
    {const { body, names, serial } = $derived(outline)}
    {const cells = $derived(editor.cells.filter(({ id, kind }) => kind !== 'note' && body.includes(id)))}
    <p class="small muted">
      {t('each.runs', { cells: cells.map(({ name }) => name).join(', ') })}
      <Sentence of={message('each.reads', { names: names.map((name) => `\`attr("${name}")\``).join(', ') })} />
      {#if serial && Number(cell.parallel) > 1}<Sentence of={serial} />{/if}
    </p>
  {/if}
  {#if summary}<p class="small"><Sentence of={summary} /></p>{/if}
  <RowsOutput {editor} />
</div>
