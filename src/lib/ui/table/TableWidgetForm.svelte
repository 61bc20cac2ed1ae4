<!-- @component The settings of a table cell or a form's table widget. -->
<script lang="ts">
  import { message } from '$lib/messages/message';
  import type { TableSpec } from '$lib/core/types/widget';
  import type { RowSource } from '$lib/services/tables/row-source';
  import { engine, Query } from '../engine.svelte';
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import FieldSelect from './FieldSelect.svelte';
  import SourceSelect from './SourceSelect.svelte';
  import { tidy, withView } from './view-edits';
  import ViewTools from './ViewTools.svelte';
  import { widgetSource } from './widget-source';
  import WordingField from './WordingField.svelte';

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
</script>

{#snippet wording(key: 'text' | 'warnText' | 'whenEmpty')}
  <WordingField
    wide
    label={t(`widget.${key}`)}
    hint={key === 'text' ? hint : undefined}
    value={spec[key]}
    onchange={(text) => onchange({ ...spec, [key]: text })}
  />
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
