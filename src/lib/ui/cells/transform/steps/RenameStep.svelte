<script lang="ts">
  import { Attempt } from '../../../common/attempt.svelte';
  import Notice from '../../../common/Notice.svelte';
  import { t } from '../../../preferences.svelte';
  import { getCellEditor } from '../../cell-view';
  import StepNameInput from '../../fields/StepNameInput.svelte';
  import FieldGroup from '../FieldGroup.svelte';
  import PairList from '../PairList.svelte';
  import { mapOf } from '../../written';
  import { columnNames, type StepProps } from './step-props';

  let { at, fields }: StepProps = $props();
  const editor = getCellEditor();
  const renaming = new Attempt();
  const renamed = $derived(mapOf(editor.get(at('fields'))));
</script>

<FieldGroup path={at('fields')} label={t('shape.fields')}>
  <PairList
    names={Object.keys(renamed)}
    offered={columnNames(fields)}
    sign="→"
    addLabel={t('shape.addField')}
    onadd={(name) => editor.set(at('fields', name), name)}
    onremove={(name) => editor.set(at('fields', name), undefined)}
  >
    {#snippet children(name)}
      <StepNameInput path={at('fields', name)} aria-label={t('shape.newNameOf', { name })} {renaming} />
    {/snippet}
  </PairList>
  {#if renaming.error}<Notice of={renaming.error} />{/if}
</FieldGroup>
