<script lang="ts">
  import { message } from '$lib/messages/message';
  import { CELL_SECONDS } from '$lib/sandbox/sandbox';
  import { engine, Query } from '../../engine.svelte';
  import { links } from '../../links';
  import { t, words } from '../../preferences.svelte';
  import type { CellProps } from '../cell-view';
  import CheckField from '../fields/CheckField.svelte';
  import CodeField from '../fields/CodeField.svelte';
  import SelectField from '../fields/SelectField.svelte';
  import TextField from '../fields/TextField.svelte';
  import ColumnList from './ColumnList.svelte';

  let { cell, editor }: CellProps<'script'> = $props();
  const scripts = new Query(() => engine.call('libraryScripts', editor.ref.workspace), { live: true });
  const options = $derived((scripts.value ?? []).map(({ id, name }) => ({ value: id, label: words(name ?? id) })));
  const shared = $derived(scripts.value?.find(({ id }) => id === cell.use));
  const names = (columns: readonly { name: string }[] = []): string =>
    columns.map(({ name }) => name).join(', ') || '—';
  const hint = $derived(
    message('scriptForm.hint', {
      fields: names(editor.look?.input?.columns),
      parameters: names(editor.look?.attributes)
    })
  );
</script>

<div class="stack">
  <div class="fields">
    <SelectField
      path={['use']}
      label={t('scriptForm.source')}
      options={[{ value: '', label: t('scriptForm.own') }, ...options]}
      onchange={(id) => editor.set(['code'], id ? undefined : 'return rows;\n')}
    />
    <TextField path={['timeout']} label={t('scriptForm.timeout')} placeholder={String(CELL_SECONDS)} />
    {#if cell.use === undefined}
      <CodeField path={['code']} label={t('scriptForm.code')} language="javascript" lines={5} {hint} />
    {:else if shared}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <pre class="wide card" role="region" aria-label={t('scriptForm.code')} tabindex="0">{shared.code}</pre>
      <a class="wide small" href={links.library(editor.ref.workspace)}>{t('scriptForm.editShared')}</a>
    {/if}
  </div>
  <ColumnList columns={cell.columns ?? {}} />
  <CheckField path={['replace']} label={t('scriptForm.replace')} />
  <CheckField path={['skipUnknown']} label={t('unknown.skip')} hint={message('unknown.skipHint')} />
</div>

<style>
  pre {
    max-height: 240px;
    overflow: auto;
  }
</style>
