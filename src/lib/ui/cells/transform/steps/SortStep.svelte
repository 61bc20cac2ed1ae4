<script lang="ts">
  import { t } from '../../../preferences.svelte';
  import { getCellEditor } from '../../cell-view';
  import FieldGroup from '../FieldGroup.svelte';
  import PairList from '../PairList.svelte';
  import { listOf } from '../../written';
  import { columnNames, type StepProps } from './step-props';

  let { at, fields }: StepProps = $props();
  const editor = getCellEditor();
  const criteria = $derived(
    listOf<string | { field: string; descending?: boolean }>(editor.get(at('by'))).map((each) =>
      typeof each === 'string' ? { field: each, descending: false } : each
    )
  );

  function turn(field: string, index: number, descending: boolean): void {
    editor.set(at('by', index), descending ? { field, descending } : field);
  }
</script>

<FieldGroup path={at('by')} label={t('shape.sortBy')}>
  <PairList
    names={criteria.map(({ field }) => field)}
    offered={columnNames(fields)}
    sign=""
    addLabel={t('shape.addField')}
    onadd={(name) => editor.set(at('by'), [...listOf(editor.get(at('by'))), name])}
    onremove={(_, index) => editor.set(at('by', index), undefined)}
  >
    {#snippet children(name, index)}
      <select
        aria-label={t('shape.orderOf', { name })}
        bind:value={() => Boolean(criteria[index]?.descending), (descending) => turn(name, index, descending)}
      >
        <option value={false}>{t('shape.ascending')}</option>
        <option value={true}>{t('shape.descending')}</option>
      </select>
    {/snippet}
  </PairList>
</FieldGroup>
