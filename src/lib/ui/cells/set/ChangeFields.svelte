<script lang="ts">
  import type { CellDraft } from '$lib/notebook/draft';
  import type { Path } from '$lib/core/documents/document';
  import { engine, Query } from '../../engine.svelte';
  import { t, words } from '../../preferences.svelte';
  import { getWorkspace } from '../../workspace-context';
  import type { CellEditor } from '../cell-view';
  import FormulaField from '../fields/FormulaField.svelte';
  import SelectField from '../fields/SelectField.svelte';

  interface Props {
    editor: CellEditor;
    change: NonNullable<CellDraft<'set'>['changes']>[number];
    path: Path;
  }

  let { editor, change, path }: Props = $props();
  const workspace = getWorkspace();
  const attributes = $derived(editor.look?.attributes ?? []);
  const target = $derived(attributes.find(({ name }) => name === change.variable));
  const table = $derived(change.kind === 'refresh' ? change.table : undefined);
  const fields = new Query(async () => (table ? engine.call('refreshFields', workspace.id, table) : []));

  const kinds = (['set', 'increment', 'refresh'] as const).map((value) => ({
    value,
    code: `set.kind.${value}` as const
  }));
  const takes = (['max', 'min', 'sum', 'count'] as const).map((value) => ({
    value,
    code: `set.take.${value}` as const
  }));

  function become(kind: string): void {
    editor.set(path, { kind, variable: change.variable, ...(kind === 'refresh' && { take: 'max' }) });
  }
</script>

<SelectField path={[...path, 'variable']} label={t('set.variable')} options={attributes.map(({ name }) => name)} />
<SelectField
  path={[...path, 'kind']}
  label={t('set.action')}
  options={kinds.map(({ value, code }) => ({ value, label: t(code) }))}
  onchange={become}
/>
{#if change.kind === 'set'}
  <FormulaField wide path={[...path, 'value']} label={t('set.value')} place={{ expects: target }} />
{:else if change.kind === 'increment'}
  <FormulaField
    wide
    path={[...path, 'by']}
    label={t(target?.type === 'date' ? 'set.byDays' : 'set.by')}
    placeholder="1"
  />
{:else}
  <SelectField
    path={[...path, 'table']}
    label={t('flow.table')}
    options={workspace.overview.value?.tables.map(({ id, name }) => ({ value: id, label: words(name) })) ?? []}
    onchange={() => editor.set([...path, 'field'], undefined)}
  />
  <SelectField
    path={[...path, 'take']}
    label={t('set.take')}
    options={takes.map(({ value, code }) => ({ value, label: t(code) }))}
  />
  <SelectField
    path={[...path, 'field']}
    label={t('set.field')}
    options={[
      ...(change.take === 'count' ? [{ value: '', label: t('set.allRows') }] : []),
      ...(fields.value ?? []).map(({ name, label }) => ({ value: name, label: words(label) }))
    ]}
  />
  <FormulaField
    wide
    path={[...path, 'where']}
    label={t('set.where')}
    place={{ fields: fields.value ?? [], row: undefined, expects: 'condition' }}
  />
{/if}
