<script lang="ts">
  import { chartWidget, type ChartSpec } from '$lib/core/types/widget';
  import ChartWidgetForm from '../../chart/ChartWidgetForm.svelte';
  import { cellRowSource, specOf, writeSpec } from '../widget-cell';
  import type { CellProps } from '../cell-view';

  let { cell, editor }: CellProps<'chart'> = $props();
  const spec = $derived(specOf<ChartSpec>(cell, chartWidget.shape));
</script>

<ChartWidgetForm {spec} source={cellRowSource(editor, spec)} onchange={(edited) => writeSpec(editor, spec, edited)} />
