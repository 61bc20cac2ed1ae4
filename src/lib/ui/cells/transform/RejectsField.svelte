<!-- @component The `rejects` option of an extract, a step or a save. Children stand beside its switch. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Path } from '$lib/core/documents/document';
  import type { FormulaPlace } from '$lib/services/formulas/formulas';
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import FormulaField from '../fields/FormulaField.svelte';
  import TextField from '../fields/TextField.svelte';

  interface Props {
    path?: Path;
    /** What the condition reads, where that is not the cell's input. */
    place?: FormulaPlace;
    onenable?(): void;
    children?: Snippet;
  }

  const FIRST_LIMIT = { count: 100 };

  let { path = ['rejects'], place, onenable, children }: Props = $props();
  const editor = getCellEditor();
  const on = $derived(editor.get(path) !== undefined);

  function turn(enabled: boolean): void {
    editor.set(path, enabled ? FIRST_LIMIT : undefined);
    if (enabled) onenable?.();
  }
</script>

<div class="stack">
  <div class="row switches">
    {@render children?.()}
    <label class="check" title={t('rejects.hint')}>
      <input type="checkbox" bind:checked={() => on, turn} />
      {t('rejects.enable')}
    </label>
  </div>
  {#if on}
    <div class="fields">
      <TextField path={[...path, 'count']} label={t('rejects.count')} placeholder={t('rejects.any')} />
      <TextField path={[...path, 'percent']} label={t('rejects.percent')} placeholder={t('rejects.any')} />
      <FormulaField
        wide
        path={[...path, 'when']}
        label={t('rejects.when')}
        placeholder={t('rejects.anyRow')}
        place={{ ...place, expects: 'condition' }}
      />
    </div>
  {/if}
</div>

<style>
  .switches {
    column-gap: 20px;
  }
</style>
