<!-- @component Where a widget's rows come from. Only a cell has an input to choose. -->
<script lang="ts">
  import { t } from '../preferences.svelte';
  import { getWorkspace } from '../workspace-context';
  import FieldSelect from './FieldSelect.svelte';

  let { table, inCell, onchange }: { table?: string; inCell: boolean; onchange(table?: string): void } = $props();
  const workspace = getWorkspace();
</script>

<FieldSelect
  label={t(inCell ? 'widget.source' : 'widget.table')}
  fields={workspace.overview.value?.tables.map(({ id, name }) => ({ name: id, label: name })) ?? []}
  value={table}
  none={inCell ? t('widget.input') : undefined}
  onchange={(id) => onchange(id || undefined)}
/>
