<!-- @component The settings of a table cell or a form's table widget. -->
<script lang="ts">
  import { message, type Label } from '$lib/messages/message';
  import type { TableSpec } from '$lib/model/widget';
  import type { RowSource } from '$lib/worker/row-source';
  import Field from '../common/Field.svelte';
  import { engine, Query } from '../engine.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { getWorkspace } from '../shell/workspace-context';
  import FieldSelect from './FieldSelect.svelte';
  import SourceSelect from './SourceSelect.svelte';
  import { tidy, withView } from './view-edits';
  import ViewTools from './ViewTools.svelte';
  import { widgetSource } from './widget-source';

  let {
    spec,
    source: given,
    onchange
  }: { spec: TableSpec; source?: RowSource; onchange(spec: TableSpec): void } = $props();
  const workspace = getWorkspace();
  const source = $derived(given ?? widgetSource(workspace.id, spec));
  const fields = new Query(async () => (source ? engine.call('sourceFields', source) : []));
  const flags = $derived(spec.pivot ? [] : (fields.value?.filter(({ type }) => type === 'boolean') ?? []));
  const hint = message('widget.textHint', { field: '{{field}}', loaded: '{{loaded CurrencyRate}}' });

  /** Wording in two languages keeps the one that is not on screen. */
  const reworded = (old: Label | undefined, text: string): Label | undefined =>
    text === '' ? undefined : typeof old === 'object' ? { ...old, [language()]: text } : text;
</script>

{#snippet wording(key: 'text' | 'warnText' | 'whenEmpty')}
  <Field wide label={t(`widget.${key}`)} hint={key === 'text' ? hint : undefined}>
    {#snippet children(control)}
      <input
        {...control}
        autocomplete="off"
        bind:value={() => words(spec[key] ?? ''), (text) => onchange({ ...spec, [key]: reworded(spec[key], text) })}
      />
    {/snippet}
  </Field>
{/snippet}

<div class="stack">
  <div class="fields">
    <SourceSelect table={spec.table} inCell={given !== undefined} onchange={(table) => onchange({ table })} />
  </div>
  {#if source}
    <ViewTools {source} view={tidy(spec)} onchange={(view) => onchange(withView(spec, view))} />
    <details class="more">
      <summary>{t('widget.more')}</summary>
      <div class="fields">
        <FieldSelect
          label={t('widget.warn')}
          fields={flags}
          value={spec.warn}
          none="—"
          onchange={(warn) => onchange({ ...spec, warn: warn || undefined })}
        />
        {@render wording('text')}
        {#if spec.text && spec.warn}{@render wording('warnText')}{/if}
        {@render wording('whenEmpty')}
      </div>
    </details>
  {/if}
</div>
