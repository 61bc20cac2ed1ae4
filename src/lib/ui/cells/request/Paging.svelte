<script lang="ts">
  import type { Paging } from '$lib/cells/request/paging/schema';
  import { message } from '$lib/messages/message';
  import Field from '../../common/Field.svelte';
  import { engine, Query } from '../../engine.svelte';
  import { t } from '../../preferences.svelte';
  import { getCellEditor } from '../cell-view';
  import CheckField from '../fields/CheckField.svelte';
  import TextField from '../fields/TextField.svelte';
  import { listOf } from '../written';
  import Fold from './Fold.svelte';
  import type { PagingFinder } from './paging-finder.svelte';
  import { pagingPaths } from './paging-paths';

  type Way = Paging['by'] | 'none';
  const WAYS: Way[] = ['none', 'page', 'offset', 'cursor', 'link'];

  let { finder }: { finder: PagingFinder } = $props();
  const editor = getCellEditor();
  const by = $derived(WAYS.find((each) => each === editor.get(['paging', 'by'])) ?? 'none');
  const reply = new Query(async () => (by === 'none' ? undefined : engine.call('inspectOutput', editor.ref)));
  const { lists, values } = $derived(pagingPaths(reply.value?.outline));
  const choose = (way: Way): void => editor.set(['paging'], way === 'none' ? undefined : { by: way });
</script>

<Fold title={t('paging.title')} keys={['paging']} note={by === 'none' ? undefined : t(`paging.by.${by}`)}>
  <div class="fields">
    <Field label={t('paging.by')}>
      {#snippet children(control)}
        <select {...control} bind:value={() => by, choose}>
          {#each WAYS as way (way)}<option value={way}>{t(`paging.by.${way}`)}</option>{/each}
        </select>
      {/snippet}
    </Field>
    {#if by !== 'none' && by !== 'link'}
      <TextField
        path={['paging', 'param']}
        label={t('paging.param')}
        hint={message('paging.paramHint')}
        placeholder={by}
        mono
      />
    {/if}
    {#if by === 'page' || by === 'offset'}
      <TextField
        path={['paging', 'first']}
        label={t('paging.first')}
        hint={finder.due && editor.get(['paging', 'first']) ? message('paging.firstUntried') : undefined}
        placeholder={by === 'page' ? t('paging.firstPage') : '0'}
      />
      {#if String(editor.get(['paging', 'first'])) === '1'}
        <CheckField path={['paging', 'firstSure']} label={t('paging.firstSure')} />
      {/if}
    {:else if by !== 'none'}
      <TextField
        path={['paging', 'next']}
        suggestions={values}
        label={t(`paging.next.${by}`)}
        placeholder={by === 'link' ? t('paging.linkHeader') : undefined}
        mono
      />
      <CheckField path={['paging', 'nextOptional']} label={t('paging.nextOptional')} />
    {/if}
    {#if by !== 'none'}
      <TextField
        path={['paging', 'items']}
        suggestions={lists}
        label={t('paging.items')}
        placeholder={t('paging.itemsDefault')}
        mono
      />
      <TextField path={['paging', 'total']} suggestions={values} label={t('paging.total')} mono />
      {#if by === 'page'}<TextField
          path={['paging', 'pages']}
          suggestions={values}
          label={t('paging.pages')}
          mono
        />{/if}
      {#if by === 'offset'}
        <TextField
          path={['paging', 'sizeParam']}
          label={t('paging.sizeParam')}
          hint={message('paging.sizeParamHint')}
          mono
        />
      {/if}
      <TextField path={['paging', 'more']} suggestions={values} label={t('paging.more')} mono />
      <TextField path={['paging', 'maxPages']} label={t('paging.maxPages')} placeholder="1000" />
      <CheckField path={['paging', 'itemsOptional']} label={t('paging.itemsOptional')} wide />
      {#if by === 'page' || by === 'offset'}
        <CheckField path={['paging', 'endsWith404']} label={t('paging.endsWith404')} wide />
      {/if}
      <CheckField path={['paging', 'distinct']} label={t('paging.distinct')} wide />
      {#each listOf(editor.get(['paging', 'endValues'])).keys() as index (index)}
        <TextField
          path={['paging', 'endValues', index]}
          label={t('paging.endValues')}
          hint={message('paging.endValuesHint')}
          mono
        />
      {/each}
    {/if}
  </div>
  {#if by === 'page' || by === 'offset'}
    <div>
      <button
        type="button"
        class="button small"
        disabled={!editor.look?.cell || finder.attempt.busy}
        onclick={() => finder.find()}
      >
        {t('paging.find')}
      </button>
    </div>
  {/if}
</Fold>
