<script lang="ts">
  import { t } from '../../../preferences.svelte';
  import { getCellEditor } from '../../cell-view';
  import FieldGroup from '../FieldGroup.svelte';
  import PairList from '../PairList.svelte';
  import { mapOf } from '../../written';
  import { namesOf, type StepProps } from './step-props';

  let { at, fields }: StepProps = $props();
  const editor = getCellEditor();
  const renamed = $derived(mapOf(editor.get(at('fields'))));
</script>

<FieldGroup path={at('fields')} label={t('shape.fields')}>
  <PairList
    names={Object.keys(renamed)}
    offered={namesOf(fields)}
    sign="→"
    addLabel={t('shape.addField')}
    onadd={(name) => editor.set(at('fields', name), name)}
    onremove={(name) => editor.set(at('fields', name), undefined)}
  >
    {#snippet children(name)}
      <input
        class="mono"
        aria-label={t('shape.newNameOf', { name })}
        bind:value={() => renamed[name], (text) => editor.set(at('fields', name), text)}
      />
    {/snippet}
  </PairList>
</FieldGroup>
