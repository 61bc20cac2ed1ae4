<script lang="ts">
  import { message } from '$lib/messages/message';
  import { methodOf, METHODS } from '$lib/transport/transport';
  import Field from '../../common/Field.svelte';
  import { t } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import EncodingField from '../extract/EncodingField.svelte';
  import CheckField from '../fields/CheckField.svelte';
  import CodeField from '../fields/CodeField.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import TextField from '../fields/TextField.svelte';
  import Address from './Address.svelte';
  import Authentication from './Authentication.svelte';
  import Folds from './Folds.svelte';
  import Headers from './Headers.svelte';
  import Limits from './Limits.svelte';
  import Paging from './Paging.svelte';
  import Parameters from './Parameters.svelte';
  import PasteDialog from './PasteDialog.svelte';
  import { inFormat, requestFormatOf, type RequestFormat, type WrittenBody } from './request-format';
  import WsdlDialog from './WsdlDialog.svelte';

  let { cell, editor }: CellProps<'request'> = $props();
  const written = $derived(cell as WrittenBody);
  const format = $derived(requestFormatOf(written));
  const usual = $derived(methodOf({ body: written.body }));
  const formats: [RequestFormat, string][] = $derived([
    ['none', t('request.format.none')],
    ['1.1', 'SOAP 1.1'],
    ['1.2', 'SOAP 1.2'],
    ['xml', 'XML'],
    ['json', 'JSON'],
    ['form', t('request.format.form')],
    ['text', t('request.format.text')]
  ]);
  const replyFormats = $derived([
    { value: '', label: t('request.replyFormat.auto') },
    { value: 'xml', label: 'XML' },
    { value: 'json', label: 'JSON' },
    { value: 'other', label: t('request.replyFormat.other') }
  ]);
  const paged = $derived(editor.get(['paging', 'param']) ?? editor.get(['paging', 'by']));
  let dialog = $state<'wsdl' | 'paste'>();

  function choose(chosen: RequestFormat): void {
    for (const [key, value] of Object.entries(inFormat(written, chosen))) editor.set([key], value);
  }
</script>

<div class="stack">
  <Address methods={METHODS} {usual}>
    <button type="button" class="button small" onclick={() => (dialog = 'wsdl')}>{t('wsdl.open')}</button>
  </Address>
  <div class="fields">
    <Field label={t('request.format')}>
      {#snippet children(control)}
        <select {...control} bind:value={() => format, choose}>
          {#each formats as [value, label] (value)}<option {value}>{label}</option>{/each}
        </select>
      {/snippet}
    </Field>
    {#if cell.soap}
      <div class="action"><TextField path={['soap', 'action']} label={t('request.action')} mono /></div>
    {:else}
      <SelectField path={['replyFormat']} label={t('request.replyFormat')} options={replyFormats} />
    {/if}
    {#if format !== 'none'}
      <CodeField
        path={['body']}
        label={t('request.body')}
        hint={message('request.bodyHint', { example: '{{NAME}}' })}
        language={cell.soap || format === 'xml' ? 'xml' : format === 'json' ? 'json' : 'text'}
      />
    {/if}
  </div>
  <Parameters filled={paged ? [String(paged)] : []} />
  {#if !/^(GET|HEAD)$/i.test(written.method ?? usual)}
    <CheckField path={['repeatable']} label={t('request.repeatable')} hint={message('request.repeatableHint')} />
  {/if}
  <Folds>
    <Headers />
    <Authentication />
    <Paging />
    <Limits>
      <TextField path={['perSecond']} label={t('request.perSecond')} />
      <EncodingField />
    </Limits>
  </Folds>
  <div class="row">
    <button type="button" class="button small" disabled={!editor.look?.cell} onclick={() => editor.run()}>
      {t('request.send')}
    </button>
    <button type="button" class="button quiet small" onclick={() => (dialog = 'paste')}>{t('request.paste')}</button>
  </div>
</div>

{#if dialog === 'wsdl'}<WsdlDialog {editor} onclose={() => (dialog = undefined)} />{/if}
{#if dialog === 'paste'}<PasteDialog {editor} onclose={() => (dialog = undefined)} />{/if}

<style>
  @media (min-width: 600px) {
    .action {
      grid-column: 2 / -1;
    }
  }
</style>
