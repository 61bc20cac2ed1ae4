<script lang="ts">
  import { tableWidget, type TableSpec } from '$lib/core/types/widget';
  import TableWidgetForm from '../../table/TableWidgetForm.svelte';
  import { cellRowSource, specOf, writeSpec } from '../widget-cell';
  import type { CellProps } from '../cell-view';

  let { cell, editor }: CellProps<'table'> = $props();
  const spec = $derived(specOf<TableSpec>(cell, tableWidget.shape));
</script>

<TableWidgetForm {spec} source={cellRowSource(editor, spec)} onchange={(edited) => writeSpec(editor, spec, edited)} />
