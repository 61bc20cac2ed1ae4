<!-- @component A step as a sentence, with its counts. It opens and closes the step. -->
<script lang="ts">
  import type { Step } from '$lib/cells/transform/steps';
  import { message, type Label } from '$lib/messages/message';
  import type { StepViewModel } from '$lib/services/editor/forms/steps';
  import Sentence from '../../common/Sentence.svelte';
  import { t, words } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import { getCellEditor } from '../cell-view';
  import { stepSentence } from './sentences';
  import { STEP_VIEWS } from './step-views';

  interface Props {
    index: number;
    /** Absent where the draft names none that is known. */
    kind: Step['kind'] | undefined;
    look: StepViewModel | undefined;
    /** Whether the cell's error on the rows at hand comes from this step. */
    failing: boolean;
    open: boolean;
    ontoggle(): void;
  }

  let { index, kind, look, failing, open, ontoggle }: Props = $props();
  const editor = getCellEditor();
  const workspace = getWorkspace();
  const names = {
    table: (id: string): Label => workspace.tableName(id),
    cell: (id: string): string => editor.cells.find((cell) => cell.id === id)?.name ?? id
  };
  const Icon = $derived(kind && STEP_VIEWS[kind].icon);
  const sentence = $derived(
    look?.step && look.step.kind === kind
      ? stepSentence(look.step, names)
      : message(kind ? `stepKind.${kind}` : 'shape.unknownStep')
  );
  const trace = $derived(look?.trace);
</script>

<button type="button" aria-expanded={open} onclick={ontoggle}>
  <span class="number muted figures">{index + 1}</span>
  {#if Icon}<Icon size={14} />{/if}
  <span class="sentence"><Sentence of={sentence} /></span>
  {#if editor.problem(['steps', index])}
    <span class="badge bad">{t(look?.step ? 'shape.mistake' : 'shape.unfinished')}</span>
  {:else if failing}
    <span class="badge bad">{t('shape.fails')}</span>
  {/if}
  {#if trace}
    {#if trace.ignored}<span class="badge warn">{t('shape.ignored', { count: trace.ignored })}</span>{/if}
    {#if trace.rejected}<span class="badge warn">{t('shape.rejected', { count: trace.rejected })}</span>{/if}
    <span class="muted small figures" title={t('log.rowsInOut', trace)}>
      {#if trace.rowsIn !== trace.rowsOut}{words(trace.rowsIn)} →{/if}
      {words(trace.rowsOut)}
    </span>
  {/if}
</button>

<style>
  button {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 2px 8px;
    min-width: 0;
    min-height: 34px;
    padding: 4px 6px 4px 8px;
    font-size: 13px;
    text-align: left;
  }
  button > :global(svg) {
    color: var(--muted);
  }
  .number {
    min-width: 12px;
    font-size: 11px;
    text-align: right;
  }
  .sentence {
    flex: 1 1 170px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .figures {
    white-space: nowrap;
  }
</style>
