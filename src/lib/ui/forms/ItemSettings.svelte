<!-- @component What can be set of one item of a form. -->
<script lang="ts">
  import type { FormulaPlace } from '$lib/formula/place';
  import { message } from '$lib/messages/message';
  import type { FormItem } from '$lib/core/types/form-layout';
  import Field from '../common/Field.svelte';
  import FormulaInput from '../formula/FormulaInput.svelte';
  import { language, t, words } from '../preferences.svelte';
  import { reworded } from '../common/naming';

  let { item, place, onchange }: { item: FormItem; place: FormulaPlace; onchange(item: FormItem): void } = $props();
</script>

{#if 'attribute' in item}
  {const field = $derived(item)}
  <Field
    label={t('forms.highlight')}
    hint={message('forms.highlightHint', { example: `if (isEmpty(attr("${field.attribute}"))) { color("#d32f2f") }` })}
  >
    {#snippet children({ id })}
      <FormulaInput
        {id}
        label={t('forms.highlight')}
        value={field.highlight ?? ''}
        place={{ ...place, expects: 'color' }}
        onchange={(text) => onchange({ ...field, highlight: text.trim() ? text : undefined })}
      />
    {/snippet}
  </Field>
{:else if !('box' in item) || item.box === 'group'}
  {const titled = $derived(item)}
  <Field label={t('forms.title')}>
    {#snippet children(control)}
      <input
        {...control}
        bind:value={
          () => words(titled.title ?? ''),
          (text) => onchange({ ...titled, title: reworded(titled.title, text, language()) })
        }
      />
    {/snippet}
  </Field>
{/if}
{#if 'table' in item}
  {const widget = $derived(item)}
  {#await import('../table/TableWidgetForm.svelte') then { default: TableWidgetForm }}
    <TableWidgetForm spec={widget.table} onchange={(table) => onchange({ ...widget, table })} />
  {/await}
{:else if 'chart' in item}
  {const widget = $derived(item)}
  {#await import('../chart/ChartWidgetForm.svelte') then { default: ChartWidgetForm }}
    <ChartWidgetForm spec={widget.chart} onchange={(chart) => onchange({ ...widget, chart })} />
  {/await}
{/if}
