<script lang="ts">
  import { message } from '$lib/messages/message';
  import { t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import CellField from '../fields/CellField.svelte';
  import CheckField from '../fields/CheckField.svelte';
  import CodeField from '../fields/CodeField.svelte';
  import NameChecks from '../fields/NameChecks.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import TextField from '../fields/TextField.svelte';
  import Address from '../request/Address.svelte';
  import Authentication from '../request/Authentication.svelte';
  import Fold from '../request/Fold.svelte';
  import Folds from '../request/Folds.svelte';
  import Headers from '../request/Headers.svelte';
  import Limits from '../request/Limits.svelte';
  import Parameters from '../request/Parameters.svelte';

  const FORMATS = ['json', 'xml', 'csv'].map((value) => ({ value, label: value.toUpperCase() }));

  let { cell, editor }: CellProps<'http'> = $props();
  const format = $derived(cell.format ?? (cell.soap ? 'xml' : 'json'));
  const single = $derived(String(cell.batch) === '1');
  const columns = $derived(editor.look?.input?.columns?.map(({ name }) => name) ?? []);
  const sent = $derived(Array.isArray(cell.fields) ? cell.fields : columns);
  const offered = $derived([...new Set([...columns, ...sent])]);

  function setSent(fields: string[]): void {
    editor.set(['fields'], fields.join() === columns.join() ? undefined : fields);
  }
</script>

<div class="stack">
  <Address methods={['POST', 'PUT', 'PATCH', 'DELETE']} usual="POST" />
  <div class="fields">
    <SelectField path={['format']} label={t('http.format')} options={FORMATS} fallback={format} />
    <TextField path={['batch']} label={t('http.batchSize')} placeholder="100" />
    {#if format === 'xml'}<TextField path={['element']} label={t('http.element')} placeholder="row" mono />{/if}
  </div>
  {#if offered.length > 0}
    <NameChecks label={t('http.fields')} names={offered} ticked={sent} onchange={setSent} />
  {/if}
  <CheckField path={['repeatable']} label={t('request.repeatable')} hint={message('request.repeatableHint')} />
  <Folds>
    <Fold title={t('http.wrapping')} keys={['body', 'params', 'soap']}>
      <CodeField
        path={['body']}
        label={t('request.body')}
        hint={message('http.bodyHint', { rows: '{{rows}}', row: '{{row}}' })}
        language={format === 'csv' ? 'text' : format}
        placeholder={format === 'xml' ? '<rows>{{rows}}</rows>' : '{{rows}}'}
      />
      {#if format === 'xml'}
        <CellField path={['soap']} label={t('request.action')}>
          {#snippet children(control)}
            <input
              {...control}
              class="mono"
              spellcheck="false"
              bind:value={
                () => cell.soap?.action ?? '',
                (action) => editor.set(['soap'], action ? { ...cell.soap, action } : undefined)
              }
            />
          {/snippet}
        </CellField>
      {/if}
      <Parameters
        filled={single ? ['rows', 'row', ...columns] : ['rows']}
        place={single ? undefined : { fields: [] }}
      />
    </Fold>
    <Headers />
    <Authentication />
    <Limits><TextField path={['perSecond']} label={t('request.perSecond')} /></Limits>
  </Folds>
</div>
