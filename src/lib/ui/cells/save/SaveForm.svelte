<script lang="ts">
  import Grid2x2Plus from '@lucide/svelte/icons/grid-2x2-plus';
  import { SAVE_MODES } from '$lib/cells/option-lists';
  import { message } from '$lib/messages/message';
  import { t } from '../../preferences.svelte';
  import TypePicker from '../../types/TypePicker.svelte';
  import type { CellProps } from '../cell-view';
  import CellField from '../fields/CellField.svelte';
  import CheckField from '../fields/CheckField.svelte';
  import FormulaField from '../fields/FormulaField.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import RejectsField from '../transform/RejectsField.svelte';
  import { listOf, mapOf } from '../written';
  import Mapping from './Mapping.svelte';
  import { matchedByName } from './matching';
  import { TableTypes } from './table-types.svelte';

  let { cell, editor }: CellProps<'save'> = $props();
  const tables = new TableTypes();
  const type = $derived(tables.get(cell.table));
  const fields = $derived(editor.look?.input?.columns ?? []);
  let creating = $state(false);
  const mode = $derived(SAVE_MODES.find((each) => each === cell.mode) ?? 'upsert');
  const key = $derived(cell.key ? listOf(cell.key) : (type?.keys[0] ?? []));
  const keyIndex = $derived(type?.keys.findIndex((each) => each.toSorted().join() === key.toSorted().join()));

  async function chooseTable(id: string, map = mapOf(cell.map)): Promise<void> {
    const attributes = (await tables.fetch(id))?.attributes ?? [];
    editor.set(['table'], id);
    editor.set(['key'], undefined);
    editor.set(['map'], matchedByName(attributes, fields, map));
  }

  function leaveReplace(chosen: string): void {
    if (chosen !== 'replace') for (const name of ['where', 'allowEmpty']) editor.set([name], undefined);
  }
</script>

<div class="stack">
  <div class="fields">
    <CellField path={['table']} label={t('saving.table')}>
      {#snippet children(control)}
        <TypePicker {...control} value={cell.table} label={t('saving.table')} onchange={(id) => chooseTable(id)} />
      {/snippet}
    </CellField>
    <SelectField
      path={['mode']}
      label={t('saving.mode')}
      fallback="upsert"
      options={SAVE_MODES.map((value) => ({ value, label: t(`saveMode.${value}`) }))}
      onchange={leaveReplace}
    />
    {#if type && type.keys.length > 0}
      <CellField path={['key']} label={t('saving.key')}>
        {#snippet children(control)}
          <select {...control} bind:value={() => keyIndex, (index) => editor.set(['key'], type.keys[index ?? 0])}>
            {#if keyIndex === -1}<option value={-1} disabled>{key.join(', ')}</option>{/if}
            {#each type.keys as each, index (index)}<option value={index}>{each.join(', ')}</option>{/each}
          </select>
        {/snippet}
      </CellField>
    {/if}
    {#if type && mode === 'replace'}
      <FormulaField
        wide
        path={['where']}
        label={t('saving.where')}
        hint={message('saving.whereHint')}
        placeholder={t('shape.allRows')}
        place={{ fields: type.attributes, row: undefined, expects: 'condition' }}
      />
      <CheckField wide path={['allowEmpty']} label={t('saving.allowEmpty')} />
    {/if}
  </div>
  {#if fields.length > 0}
    <div>
      <button type="button" class={['button', { quiet: type }]} onclick={() => (creating = true)}>
        <Grid2x2Plus size={15} />{t('saving.fromColumns')}
      </button>
    </div>
  {/if}
  {#if type}
    <Mapping {type} {key} {fields} {mode} />
    <RejectsField>
      <CheckField path={['dry']} label={t('saving.dry')} />
      {#if mode !== 'delete'}<CheckField
          path={['skipUnknown']}
          label={t('unknown.save')}
          hint={message('unknown.saveHint')}
        />{/if}
    </RejectsField>
  {/if}
</div>

{#if creating}
  {#await import('../../types/TypeDialog.svelte') then { default: TypeDialog }}
    <TypeDialog starts={false} columns={fields} onsaved={chooseTable} onclose={() => (creating = false)} />
  {/await}
{/if}

<style>
  .fields {
    grid-template-columns: repeat(auto-fill, minmax(min(230px, 100%), 1fr));
  }
</style>
