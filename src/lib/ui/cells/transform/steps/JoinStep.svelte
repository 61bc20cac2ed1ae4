<script lang="ts">
  import { JOIN_TYPES } from '$lib/cells/option-lists';
  import { message } from '$lib/messages/message';
  import { t } from '../../../preferences.svelte';
  import { getCellEditor } from '../../cell-view';
  import SelectField from '../../fields/SelectField.svelte';
  import TextField from '../../fields/TextField.svelte';
  import { fieldFor } from '../../save/matching';
  import FieldGroup from '../FieldGroup.svelte';
  import NamesField from '../NamesField.svelte';
  import PairList from '../PairList.svelte';
  import { mapOf } from '../../written';
  import OtherCellField from './OtherCellField.svelte';
  import { columnNames, type StepProps } from './step-props';

  let { at, fields, others }: StepProps = $props();
  const editor = getCellEditor();
  const type = $derived(editor.get(at('type')));
  const theirs = $derived(others[String(editor.get(at('with')))] ?? []);
  const on = $derived(mapOf(editor.get(at('on'))));

  function forget(...keys: string[]): void {
    for (const key of keys) editor.set(at(key), undefined);
  }
</script>

<OtherCellField {at} {others} onchange={() => forget('on', 'fields')} />
<SelectField
  path={at('type')}
  label={t('shape.joinType')}
  fallback="inner"
  options={JOIN_TYPES.map((value) => ({ value, label: t(`joinType.${value}`) }))}
  onchange={(chosen) => chosen === 'cross' && forget('on')}
/>
{#if theirs.length > 0 && type !== 'cross'}
  <FieldGroup path={at('on')} label={t('shape.on')}>
    <PairList
      names={Object.keys(on)}
      offered={columnNames(fields)}
      sign="="
      addLabel={t('shape.addField')}
      onadd={(name) => editor.set(at('on', name), fieldFor({ name, label: name }, theirs) ?? theirs[0].name)}
      onremove={(name) => editor.set(at('on', name), undefined)}
    >
      {#snippet children(name)}
        <select
          aria-label={t('shape.theirField', { name })}
          bind:value={() => on[name], (chosen) => editor.set(at('on', name), chosen)}
        >
          {#each theirs as column (column.name)}<option>{column.name}</option>{/each}
        </select>
      {/snippet}
    </PairList>
  </FieldGroup>
{/if}
{#if theirs.length > 0 && type !== 'anti'}
  <NamesField
    path={at('fields')}
    label={t('shape.added')}
    hint={message('shape.addedHint')}
    names={columnNames(theirs)}
  />
  <TextField mono path={at('prefix')} label={t('shape.prefix')} />
{/if}
