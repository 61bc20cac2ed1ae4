<!-- @component A form's table or chart, which loads when a form has one. -->
<script lang="ts">
  import type { Widget } from '$lib/core/types/form-layout';
  import { words } from '../preferences.svelte';

  let { widget }: { widget: Widget } = $props();

  /** Enter in one of the widget's inputs would otherwise start the run, or save the row, that the form is for. */
  function keepEnter(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const { key, target, currentTarget } = event;
    if (key === 'Enter' && target instanceof HTMLInputElement && !currentTarget.contains(target.form))
      event.preventDefault();
  }
</script>

<div class="widget stack" role="presentation" onkeydown={keepEnter}>
  {#if widget.title}<p class="small">{words(widget.title)}</p>{/if}
  {#if 'table' in widget}
    {const spec = $derived(widget.table)}
    {#await import('../table/TableWidget.svelte') then { default: TableWidget }}<TableWidget {spec} />{/await}
  {:else}
    {const spec = $derived(widget.chart)}
    {#await import('../chart/ChartWidget.svelte') then { default: ChartWidget }}<ChartWidget {spec} />{/await}
  {/if}
</div>

<style>
  .widget {
    gap: 4px;
  }
  p {
    font-weight: 600;
  }
</style>
