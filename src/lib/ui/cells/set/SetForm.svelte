<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { untrack } from 'svelte';
  import { message } from '$lib/messages/message';
  import { t } from '../../preferences.svelte';
  import OrderedList from '../branch/OrderedList.svelte';
  import type { CellProps } from '../cell-view';
  import FormulaField from '../fields/FormulaField.svelte';
  import ChangeFields from './ChangeFields.svelte';
  import Variables from './Variables.svelte';

  let { cell, editor }: CellProps<'set'> = $props();
  const changes = $derived(cell.changes ?? []);
  const hadFormula = untrack(() => cell.formula !== undefined);

  function add(): void {
    editor.set(['changes'], [...changes, { kind: 'set', variable: editor.look?.attributes.at(-1)?.name }]);
  }
</script>

<div class="stack">
  <OrderedList
    items={changes}
    nameOf={(_, index) => t('set.change', { number: index + 1 })}
    onchange={(items) => editor.set(['changes'], items)}
  >
    {#snippet children(change, index)}<ChangeFields {editor} {change} path={['changes', index]} />{/snippet}
  </OrderedList>
  <div class="row">
    <button type="button" class="button" onclick={add}><Plus size={15} />{t('set.add')}</button>
  </div>
  <details class="more" open={hadFormula}>
    <summary>{t('set.withFormula')}</summary>
    <FormulaField
      multiline
      path={['formula']}
      label={t('set.formula')}
      hint={message('set.formulaHint')}
      place={{ writable: true }}
    />
  </details>
  <details class="more">
    <summary>{t('variable.title')}</summary>
    <Variables notebook={editor.notebook} set={(path, value) => editor.setInNotebook(path, value)} />
  </details>
</div>
