<script lang="ts">
  import { message } from '$lib/messages/message';
  import { t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import FormulaField from '../fields/FormulaField.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import { TableTypes } from '../save/table-types.svelte';
  import NamesField from '../transform/NamesField.svelte';

  let { cell, editor }: CellProps<'read'> = $props();
  const tables = new TableTypes();
  const type = $derived(tables.get(cell.table));
</script>

<div class="fields">
  <SelectField
    path={['table']}
    label={t('saving.table')}
    options={tables.options}
    onchange={() => editor.set(['fields'], undefined)}
  />
  {#if type}
    <FormulaField
      wide
      path={['where']}
      label={t('shape.where')}
      placeholder={t('shape.allRows')}
      place={{ fields: type.attributes, row: undefined, expects: 'condition' }}
    />
    <NamesField
      path={['fields']}
      label={t('shape.fields')}
      hint={message('saving.readFields')}
      names={[...type.attributes.map(({ name }) => name), ...(type.keys.length > 0 ? ['id'] : [])]}
    />
  {/if}
</div>
