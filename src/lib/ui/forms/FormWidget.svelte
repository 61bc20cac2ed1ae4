<!-- @component A form's table or chart, which loads when a form has one. -->
<script lang="ts">
  import type { Widget } from '$lib/model/form-layout';
  import { words } from '../preferences.svelte';

  let { widget }: { widget: Widget } = $props();
</script>

<figure class="stack">
  {#if widget.title}<figcaption class="small">{words(widget.title)}</figcaption>{/if}
  {#if 'table' in widget}
    {const spec = $derived(widget.table)}
    {#await import('../table/TableWidget.svelte') then { default: TableWidget }}<TableWidget {spec} />{/await}
  {:else}
    {const spec = $derived(widget.chart)}
    {#await import('../chart/ChartWidget.svelte') then { default: ChartWidget }}<ChartWidget {spec} />{/await}
  {/if}
</figure>

<style>
  figure {
    gap: 4px;
    margin: 0;
  }
  figcaption {
    font-weight: 600;
  }
</style>
