<!-- @component The keys that every cell has: whose output it reads, where control goes, and its retries. -->
<script lang="ts">
  import { t } from '../preferences.svelte';
  import type { CellProps } from './cell-view';
  import CellField from './fields/CellField.svelte';
  import SelectField from './fields/SelectField.svelte';
  import TargetField from './fields/TargetField.svelte';
  import TextField from './fields/TextField.svelte';
  import { hasFlow } from '$lib/cells/flow';

  let { cell, editor }: CellProps = $props();
  const inputs = $derived(editor.cells.filter(({ id, columns, origin }) => id !== cell.id && (columns || origin)));
</script>

<div class="fields">
  {#if editor.look?.takes}
    <SelectField
      path={['input']}
      label={t('editor.input')}
      options={[
        { value: '', label: t('editor.lastOutput') },
        ...inputs.map(({ id, name }) => ({ value: id, label: name }))
      ]}
    />
  {/if}
  {#if !hasFlow(cell, 'end')}
    <TargetField
      path={['next']}
      label={t(
        hasFlow(cell, 'branch') ? 'editor.otherwise' : hasFlow(cell, 'loop') ? 'editor.afterLoop' : 'editor.next'
      )}
      absent={t('editor.below')}
    />
    <TargetField path={['onError']} label={t('editor.onError')} absent={t('editor.failRun')} />
    <CellField path={['retries', 'count']} label={t('editor.retries')}>
      {#snippet children(control)}
        <input
          {...control}
          inputmode="numeric"
          placeholder="0"
          bind:value={
            () => cell.retries?.count ?? '',
            (count) => editor.set(count ? ['retries', 'count'] : ['retries'], count || undefined)
          }
        />
      {/snippet}
    </CellField>
    {#if cell.retries}<TextField path={['retries', 'delay']} label={t('editor.delay')} placeholder="0" />{/if}
  {/if}
</div>
